import { Page, PageHeader } from "../../ui";

export default function PipelinePage() {
  return (
    <Page>
      <PageHeader title="Pipeline" description="This page is not built yet." />
    </Page>
  );
}
