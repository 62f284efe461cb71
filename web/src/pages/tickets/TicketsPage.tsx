import { Page, PageHeader } from "../../ui";

export default function TicketsPage() {
  return (
    <Page>
      <PageHeader title="Tickets" description="This page is not built yet." />
    </Page>
  );
}
