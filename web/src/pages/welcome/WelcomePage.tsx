import { Page, PageHeader } from "../../ui";

export default function WelcomePage() {
  return (
    <Page>
      <PageHeader title="Welcome" description="This page is not built yet." />
    </Page>
  );
}
