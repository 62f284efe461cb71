import { graphql, useLiveQuery, useSession } from "../../api";
import { Badge, Card, Disclosure, humanize, KeyValue, Notice, QueryState, Section, Table } from "../../ui";
import { kindNames } from "./creation";
import styles from "./Settings.module.css";

const AdaptersQuery = graphql(`
  query SettingsAdapters { adapters { name installed version problem providers steers enforces cannotEnforce } }
`);
const NodesQuery = graphql(`
  query SettingsNodes { clusterNodes { id host version role alive draining running } }
`);

export function ServerFacts() {
  const { serverInfo, viewer } = useSession();
  return (
    <>
      <Section title="Server">
        {serverInfo.sandbox === "NONE" && <Notice tone="warning">There is no sandbox, so agents can do whatever the server's user can. <code>rouse doctor</code> says why.</Notice>}
        <Card><KeyValue facts={{ Version: serverInfo.version, Sandbox: humanize(serverInfo.sandbox), Worktrees: humanize(serverInfo.worktrees) }} /></Card>
      </Section>
      <Section title="Adapters" description="What can drive an agent here, and what holds for its runs."><Adapters /></Section>
      {viewer.serverOwner && <Section title="Nodes" description="The servers that have used this database."><Nodes /></Section>}
    </>
  );
}

function Adapters() {
  return (
    <QueryState query={useLiveQuery(AdaptersQuery, {})}>
      {({ adapters }) => (
        <Card flush className={styles.divided}>
          {adapters.map((adapter) => (
            <Disclosure
              key={adapter.name}
              summary={
                <>
                  <strong>{adapter.name}</strong>
                  <span className="grow truncate muted">{adapter.version}</span>
                  {!adapter.installed ? <Badge>Not installed</Badge> : adapter.problem ? <Badge tone="warning">Not usable</Badge> : <Badge tone="success">Ready</Badge>}
                </>
              }
            >
              <div className="stack">
                {adapter.problem && <Notice tone="warning">{adapter.problem}</Notice>}
                <KeyValue facts={{ Providers: adapter.providers.map((kind) => kindNames[kind]).join(", ") || "Its own login", Steering: adapter.steers ? "Takes messages while it runs" : "A message waits for the next run" }} />
                <div className={styles.fields}>
                  <Claims title="Enforces" claims={adapter.enforces} />
                  <Claims title="Cannot enforce" claims={adapter.cannotEnforce} />
                </div>
              </div>
            </Disclosure>
          ))}
        </Card>
      )}
    </QueryState>
  );
}

function Claims({ title, claims }: { title: string; claims: string[] }) {
  if (claims.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul className={styles.list}>{claims.map((claim) => <li key={claim}>{claim}</li>)}</ul>
    </div>
  );
}

function Nodes() {
  return (
    <QueryState query={useLiveQuery(NodesQuery, {}, ["AGENT_RUN_STARTED", "AGENT_RUN_COMPLETED"])}>
      {({ clusterNodes }) => (
        <Table
          label="Nodes"
          rows={clusterNodes}
          rowKey={(node) => node.id}
          columns={[
            { header: "Host", cell: (node) => <span title={node.id}>{node.host}</span> },
            { header: "State", cell: (node) => (!node.alive ? <Badge>Gone</Badge> : node.draining ? <Badge tone="warning">Draining</Badge> : <Badge tone="success">Alive</Badge>) },
            { header: "Role", cell: (node) => ({ ALL: "API and worker", API: "API", WORKER: "Worker" })[node.role] },
            { header: "Version", cell: (node) => node.version },
            { header: "Runs", numeric: true, cell: (node) => node.running },
          ]}
        />
      )}
    </QueryState>
  );
}
