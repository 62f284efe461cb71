import { Page, PageHeader } from "../../ui";

export default function InboxPage() {
  return (
    <Page>
      <PageHeader title="Inbox" description="This page is not built yet." />
    </Page>
  );
}
