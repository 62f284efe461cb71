import { Page, PageHeader } from "../../ui";

export default function SettingsPage() {
  return (
    <Page>
      <PageHeader title="Settings" description="This page is not built yet." />
    </Page>
  );
}
