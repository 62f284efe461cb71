import { Page, PageHeader } from "../../ui";

export default function ConversationsPage() {
  return (
    <Page>
      <PageHeader title="Conversations" description="This page is not built yet." />
    </Page>
  );
}
