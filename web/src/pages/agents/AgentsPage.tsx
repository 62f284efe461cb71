import { Page, PageHeader } from "../../ui";

export default function AgentsPage() {
  return (
    <Page>
      <PageHeader title="Agents" description="This page is not built yet." />
    </Page>
  );
}
