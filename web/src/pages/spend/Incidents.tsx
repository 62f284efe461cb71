import { ShieldCheck } from "lucide-react";
import { Link } from "react-router";
import { graphql, usePaged, useWorkspace } from "../../api";
import { Badge, EmptyState, formatMoney, LoadMore, QueryState, RelativeTime, Table } from "../../ui";
import { formatCents } from "./dollars";

const IncidentsQuery = graphql(`
  query SpendIncidents($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      budgetIncidents(first: 50, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
        edges { node { id createdAt level period ceilingCents spentMicros agent { id name status } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

export function Incidents() {
  const { workspaceID, paths } = useWorkspace();
  const incidents = usePaged(IncidentsQuery, { workspaceID }, (data) => data.workspace?.budgetIncidents, ["BUDGET_THRESHOLD_CROSSED"]);
  return (
    <>
      <QueryState query={incidents} empty={<EmptyState icon={ShieldCheck} title="No incidents">One is recorded when a month's spend nears a ceiling, and another when it reaches it.</EmptyState>}>
        {(rows) => (
          <Table
            label="Incidents"
            rows={rows}
            rowKey={({ id }) => id}
            columns={[
              { header: "Level", cell: ({ level }) => (level === "HARD" ? <Badge tone="danger">Hard limit</Badge> : <Badge tone="warning">Warning</Badge>) },
              { header: "For", cell: ({ agent }) => (agent ? <><Link to={paths.agent(agent.id)}>{agent.name}</Link> {agent.status === "PAUSED" && <Badge>Paused</Badge>}</> : "The workspace") },
              { header: "Month", numeric: true, cell: ({ period }) => period },
              { header: "Spent by then", numeric: true, cell: ({ spentMicros }) => formatMoney(spentMicros) },
              { header: "Ceiling", numeric: true, cell: ({ ceilingCents }) => formatCents(ceilingCents) },
              { header: "When", numeric: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
            ]}
          />
        )}
      </QueryState>
      <LoadMore paged={incidents} />
    </>
  );
}
