import { Page, PageHeader } from "../../ui";

export default function PipelinesPage() {
  return (
    <Page>
      <PageHeader title="Pipelines" description="This page is not built yet." />
    </Page>
  );
}
