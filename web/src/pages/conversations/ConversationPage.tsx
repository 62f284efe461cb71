import { Page, PageHeader } from "../../ui";

export default function ConversationPage() {
  return (
    <Page>
      <PageHeader title="Conversation" description="This page is not built yet." />
    </Page>
  );
}
