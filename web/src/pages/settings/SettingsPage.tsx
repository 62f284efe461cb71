import { useParams } from "react-router";
import { useWorkspace } from "../../api";
import { NotFound } from "../../shell/Problems";
import { EmptyState, NavTabs, Page, PageHeader } from "../../ui";
import { Audit } from "./Audit";
import { General } from "./General";
import { Guardrails } from "./Guardrails";
import { Members } from "./Members";
import { Memory } from "./Memory";
import { Providers } from "./Providers";
import { Repos } from "./Repos";
import { Skills } from "./Skills";
import { Tokens } from "./Tokens";

const sections = [
  { key: "general", label: "General", Content: General, role: "VIEWER" },
  { key: "providers", label: "Providers", Content: Providers, role: "VIEWER" },
  { key: "repos", label: "Repos", Content: Repos, role: "VIEWER" },
  { key: "guardrails", label: "Guardrails", Content: Guardrails, role: "VIEWER" },
  { key: "skills", label: "Skills", Content: Skills, role: "VIEWER" },
  { key: "memory", label: "Memory", Content: Memory, role: "VIEWER" },
  { key: "members", label: "Members", Content: Members, role: "VIEWER" },
  { key: "tokens", label: "Tokens", Content: Tokens, role: "VIEWER" },
  { key: "audit", label: "Audit log", Content: Audit, role: "ADMIN" },
] as const;

export default function SettingsPage() {
  const { paths, can } = useWorkspace();
  const params = useParams();
  const section = sections.find(({ key }) => key === params.section);
  if (!section) return <NotFound />;
  return (
    <Page>
      <div className="stack">
        <PageHeader title="Settings" />
        <NavTabs label="Settings" tabs={sections.filter(({ role }) => can(role)).map(({ key, label }) => ({ to: paths.settings(key), label }))} />
      </div>
      {can(section.role) ? <section.Content /> : <EmptyState title="Only an admin can see this" />}
    </Page>
  );
}
