import { Page, PageHeader } from "../../ui";

export default function RunsPage() {
  return (
    <Page>
      <PageHeader title="Runs" description="This page is not built yet." />
    </Page>
  );
}
