import { Page, PageHeader } from "../../ui";

export default function SpendPage() {
  return (
    <Page>
      <PageHeader title="Spend" description="This page is not built yet." />
    </Page>
  );
}
