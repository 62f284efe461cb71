import { Bot, Plus } from "lucide-react";
import { Link } from "react-router";
import { graphql, useLive, useWorkspace } from "../../api";
import { Tree } from "../../features/graph";
import type { OrgChartSubscription } from "../../gql/graphql";
import { Avatar, cx, Disclosure, EmptyState, Opener, Page, PageHeader, QueryState, RelativeTime } from "../../ui";
import { adapterNames } from "../runs/words";
import { AgentDialog } from "./AgentDialog";
import styles from "./Agents.module.css";
import { useAgents } from "./choices";
import { roles } from "./draft";
import { Presence } from "./Presence";

const ChartSubscription = graphql(`
  subscription OrgChart($workspaceID: ID!) {
    orgChart(workspaceID: $workspaceID) {
      agent { id name status role adapter acpAgent model reportsToID }
      presence { state running pending lastActiveAt run { id conversation { id title } } }
    }
  }
`);

export default function AgentsPage() {
  const { workspaceID, can, paths } = useWorkspace();
  const { data, error } = useLive(ChartSubscription, { workspaceID });
  const archived = useAgents({ archived: true })?.filter(({ status }) => status === "ARCHIVED") ?? [];
  return (
    <Page>
      <PageHeader
        title="Agents"
        description="Who reports to whom, and what each is doing now."
        actions={can("ADMIN") && <Opener label="New agent" icon={Plus} variant="primary">{(close) => <AgentDialog onClose={close} />}</Opener>}
      />
      <QueryState query={{ data: data?.orgChart, error }} empty={<EmptyState icon={Bot} title="No agents yet">Once an admin adds one, it can be sent messages and given tickets.</EmptyState>}>
        {(entries) => <Tree label="Org chart" items={entries} place={({ agent }) => [agent.id, agent.reportsToID]}>{(entry) => <Entry {...entry} />}</Tree>}
      </QueryState>
      {archived.length > 0 && (
        <Disclosure summary={`Archived (${archived.length})`}>
          {archived.map(({ id, name }) => <p key={id}><Link to={paths.agent(id)}>{name}</Link></p>)}
        </Disclosure>
      )}
    </Page>
  );
}

function Entry({ agent, presence }: OrgChartSubscription["orgChart"][number]) {
  const { paths } = useWorkspace();
  const { run, state, lastActiveAt } = presence;
  const others = presence.running + presence.pending - 1;
  return (
    <>
      <Avatar agent name={agent.name} />
      <div className={styles.who}>
        <Link to={paths.agent(agent.id)}>{agent.name}</Link>
        <div className="small muted truncate">{[roles[agent.role], agent.acpAgent ?? adapterNames[agent.adapter], agent.model].filter(Boolean).join(" · ")}</div>
      </div>
      {run && state !== "IDLE" ? (
        <Link to={paths.run(run.id)} className={cx(styles.doing, "truncate")}>{run.conversation.title ?? "Its run"}</Link>
      ) : (
        lastActiveAt && <span className="small muted">Last active <RelativeTime time={lastActiveAt} /></span>
      )}
      {others > 0 && <span className="small muted">and {others} more</span>}
      <Presence status={agent.status} state={state} />
    </>
  );
}
