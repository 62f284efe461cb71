import { Page, PageHeader } from "../../ui";

export default function RunPage() {
  return (
    <Page>
      <PageHeader title="Run" description="This page is not built yet." />
    </Page>
  );
}
