import { Page, PageHeader, Tabs, useParam } from "../../ui";
import { Budgets } from "./Budgets";
import { Incidents } from "./Incidents";
import { Report } from "./Report";

const tabs = [
  { value: "", label: "Usage" },
  { value: "budgets", label: "Budgets" },
  { value: "incidents", label: "Incidents" },
] as const;

export default function SpendPage() {
  const tab = useParam("tab", ["budgets", "incidents"]);
  return (
    <Page>
      <PageHeader title="Spend" description="What the agents have used, and their ceilings. Days and months are in UTC." />
      <Tabs label="Spend" tabs={tabs} {...tab}>
        {tab.value === "" && <Report />}
        {tab.value === "budgets" && <Budgets />}
        {tab.value === "incidents" && <Incidents />}
      </Tabs>
    </Page>
  );
}
