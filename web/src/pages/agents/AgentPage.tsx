import { Archive, Bot, Pause, Pencil, Play } from "lucide-react";
import { Link } from "react-router";
import { graphql, runChanges, useAction, useLiveQuery, usePoll, useRouteID, useWorkspace } from "../../api";
import type { AgentPageQuery } from "../../gql/graphql";
import { Button, ButtonLink, CodeBlock, EmptyState, formatCost, formatTokens, humanize, KeyValue, Notice, Opener, Page, PageHeader, Panel, QueryState, Remove, Section, Split } from "../../ui";
import { tokensOf } from "../runs/RunFacts";
import { RunList } from "../runs/RunList";
import { adapterNames } from "../runs/words";
import { formatCents } from "../spend/dollars";
import { Meter } from "../spend/Meter";
import { TicketList } from "../tickets/TicketList";
import { AgentDialog } from "./AgentDialog";
import { roles } from "./draft";
import { Presence } from "./Presence";

const AgentQuery = graphql(`
  query AgentPage($id: ID!) {
    agent(id: $id) {
      ...AgentSettings
      status monthToDateMicros
      presence { state running }
      budgetPolicy { id monthlyCents softPercent enforcement monthToDateMicros }
    }
  }
`);
const MonthQuery = graphql(`
  query AgentMonth($input: SpendInput!) { spend(input: $input) { total { requests usage { ...UsageFacts } } } }
`);
const PauseAgent = graphql(`
  mutation AgentPause($id: ID!) { pauseAgent(id: $id) { id } }
`);
const ResumeAgent = graphql(`
  mutation AgentResume($id: ID!) { resumeAgent(id: $id) { id } }
`);
const ArchiveAgent = graphql(`
  mutation AgentArchive($id: ID!) { archiveAgent(id: $id) { id } }
`);

type Agent = NonNullable<AgentPageQuery["agent"]>;

export default function AgentPage() {
  const { paths } = useWorkspace();
  const result = useLiveQuery(AgentQuery, { id: useRouteID() }, [...runChanges, "BUDGET_THRESHOLD_CROSSED"]);
  usePoll(result, Boolean(result.data?.agent?.presence.running));
  return (
    <Page>
      <QueryState query={result}>
        {({ agent }) => (agent ? <AgentView key={agent.id} agent={agent} /> : <EmptyState icon={Bot} title="There is no such agent" action={<ButtonLink to={paths.agents}>All agents</ButtonLink>} />)}
      </QueryState>
    </Page>
  );
}

function AgentView({ agent }: { agent: Agent }) {
  const { can, paths } = useWorkspace();
  const { id, name, status } = agent;
  const paused = status === "PAUSED";
  const pause = useAction(PauseAgent);
  const resume = useAction(ResumeAgent);
  const toggle = paused ? resume : pause;
  const actions = (
    <>
      <Opener label="Edit" icon={Pencil}>{(close) => <AgentDialog agent={agent} onClose={close} />}</Opener>
      <Button icon={paused ? Play : Pause} pending={toggle.pending} onClick={() => void toggle.run({ id })}>{paused ? "Resume" : "Pause"}</Button>
      <Remove verb="Archive" icon={Archive} name={name} mutation={ArchiveAgent} id={id}>Its runs are stopped, its name is freed, and it never wakes again. Its history stays. This cannot be undone.</Remove>
    </>
  );
  return (
    <>
      <PageHeader title={name} back={{ to: paths.agents, label: "Agents" }} badge={<Presence status={status} state={agent.presence.state} />} actions={can("ADMIN") && status !== "ARCHIVED" && actions} />
      {paused && (
        <Notice tone="warning">
          <p>It is marked as paused, by hand or for reaching a budget. <strong>A paused agent still runs.</strong> To stop its spending, give it a <Link to={`${paths.spend}?tab=budgets`}>budget that refuses requests</Link>, or archive it.</p>
        </Notice>
      )}
      <Split aside={<><Month agent={agent} /><Settings agent={agent} /></>}>
        <Section title="Recent runs" actions={<Link to={`${paths.runs}?agent=${id}`}>Filter its runs</Link>}>
          <RunList brief where={{ agentID: id }} empty={<p className="muted">It has not run yet.</p>} />
        </Section>
        <Section title="Tickets"><TicketList where={{ assigneeID: id }} empty="It holds no ticket." /></Section>
        {agent.systemPrompt && <Section title="Instructions"><CodeBlock wrap maxHeight={320} code={agent.systemPrompt} /></Section>}
        {agent.persona && <Section title="Persona"><CodeBlock wrap maxHeight={320} code={agent.persona} /></Section>}
      </Split>
    </>
  );
}

function Month({ agent }: { agent: Agent }) {
  const { workspaceID, paths } = useWorkspace();
  const month = useLiveQuery(MonthQuery, { input: { workspaceID, agentID: agent.id, groupBy: [] } }, ["AGENT_RUN_COMPLETED"]);
  const policy = agent.budgetPolicy;
  const ceilingCents = policy?.monthlyCents ?? agent.monthlyBudgetCents;
  const pooled = policy?.enforcement === "GATE";
  return (
    <Panel title="This month" action={<Link to={`${paths.spend}?agent=${agent.id}`}>By day</Link>}>
      <QueryState query={month}>
        {({ spend: { total } }) => <KeyValue facts={{ Spend: <strong>{formatCost(total.usage)}</strong>, Tokens: formatTokens(tokensOf(total.usage)), Requests: total.requests.toLocaleString("en-US") }} />}
      </QueryState>
      {ceilingCents > 0 && (
        <Meter label={policy ? policy.name + (pooled ? " (shared)" : "") : "Its ceiling"} spentMicros={(pooled ? policy : agent).monthToDateMicros} ceilingCents={ceilingCents} softPercent={policy?.softPercent} />
      )}
    </Panel>
  );
}

function Settings({ agent }: { agent: Agent }) {
  const { paths } = useWorkspace();
  return (
    <Panel title="Settings">
      <KeyValue
        facts={{
          Role: roles[agent.role],
          "Reports to": agent.reportsTo && <Link to={paths.agent(agent.reportsTo.id)}>{agent.reportsTo.name}</Link>,
          Adapter: agent.adapter === "ACP" ? `${agent.acpAgent ?? "opencode"} (ACP)` : adapterNames[agent.adapter],
          Provider: agent.provider?.name ?? "The oldest that fits",
          Model: agent.model ?? "The provider's default",
          Fallbacks: agent.fallbackModels.join(", "),
          Effort: agent.effort && humanize(agent.effort),
          Context: agent.contextWindow && `${formatTokens(agent.contextWindow)} tokens`,
          "Silence limit": agent.adapter !== "HARNESS" && agent.silenceTimeoutMinutes && `${agent.silenceTimeoutMinutes} min`,
          Skills: agent.skills.join(", "),
          "Cap on a run": agent.runBudgetCents > 0 && formatCents(agent.runBudgetCents),
        }}
      />
    </Panel>
  );
}
