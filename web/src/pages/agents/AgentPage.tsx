import { Page, PageHeader } from "../../ui";

export default function AgentPage() {
  return (
    <Page>
      <PageHeader title="Agent" description="This page is not built yet." />
    </Page>
  );
}
