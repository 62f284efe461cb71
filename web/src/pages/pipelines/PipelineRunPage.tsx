import { Page, PageHeader } from "../../ui";

export default function PipelineRunPage() {
  return (
    <Page>
      <PageHeader title="PipelineRun" description="This page is not built yet." />
    </Page>
  );
}
