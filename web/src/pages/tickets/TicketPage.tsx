import { Page, PageHeader } from "../../ui";

export default function TicketPage() {
  return (
    <Page>
      <PageHeader title="Ticket" description="This page is not built yet." />
    </Page>
  );
}
