import { Link } from "react-router";
import { graphql, usePaged, useWorkspace } from "../../api";
import { formatCost, humanize, LoadMore, QueryState, RelativeTime, Table } from "../../ui";
import { took } from "../runs/words";
import { Status } from "./looks";

const RunsQuery = graphql(`
  query PipelineRunRows($workspaceID: ID!, $pipelineID: ID, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      pipelineRuns(first: 20, after: $after, where: { pipelineID: $pipelineID }, orderBy: { field: CREATED_AT, direction: DESC }) {
        edges { node { id createdAt endedAt status trigger definition { name } steps { id status } usage { costMicros priced } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

export const pipelineChanges = ["PIPELINE_RUN_CHANGED", "STEP_CHANGED"] as const;

/** One pipeline's runs, or all of the workspace's. */
export function PipelineRuns({ pipelineID }: { pipelineID?: string }) {
  const { workspaceID, paths } = useWorkspace();
  const runs = usePaged(RunsQuery, { workspaceID, pipelineID: pipelineID ?? null }, (data) => data.workspace?.pipelineRuns, pipelineChanges);
  return (
    <>
      <QueryState query={runs} empty={<p className="muted">Nothing has run yet.</p>}>
        {(rows) => (
          <Table
            label="Pipeline runs"
            rows={rows}
            rowKey={({ id }) => id}
            columns={[
              { header: "Run of", cell: (run) => <Link to={paths.pipelineRun(run.id)}>{run.definition.name}</Link> },
              { header: "Status", cell: (run) => <Status status={run.status === "RUNNING" && run.steps.some(({ status }) => status === "WAITING") ? "WAITING" : run.status} /> },
              { header: "Trigger", cell: (run) => humanize(run.trigger) },
              { header: "Steps completed", numeric: true, cell: ({ steps }) => (steps.length > 0 ? `${steps.filter(({ status }) => status === "COMPLETED").length} of ${steps.length}` : "Dropped") },
              { header: "Took", numeric: true, cell: (run) => took({ startedAt: run.createdAt, endedAt: run.endedAt }) },
              { header: "Cost", numeric: true, cell: (run) => formatCost(run.usage) },
              { header: "Started", numeric: true, cell: (run) => <RelativeTime time={run.createdAt} /> },
            ]}
          />
        )}
      </QueryState>
      <LoadMore paged={runs} />
    </>
  );
}
