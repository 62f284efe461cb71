import type { ReactNode } from "react";
import { Link } from "react-router";
import { graphql, runChanges, usePaged, usePoll, useWorkspace } from "../../api";
import type { RunRowFragment as Run, RunWhereInput } from "../../gql/graphql";
import { cx, formatCost, humanize, LoadMore, plural, QueryState, RelativeTime, RunStatus, Table } from "../../ui";
import { titleOf } from "../conversations/options";
import styles from "./Runs.module.css";
import { took, wakeReasons } from "./words";

graphql(`
  fragment RunState on Run { status liveness endReason errorFamily checksPassed paused }
`);
graphql(`
  fragment RunRow on Run {
    id createdAt startedAt endedAt mode wakeReason spawnedByID reviewOfID
    ...RunState
    agent { id name }
    conversation { id title }
    ticket { id title }
    message { id text }
    usage { costMicros priced }
  }
`);
const RunsQuery = graphql(`
  query RunList($workspaceID: ID!, $where: RunWhereInput!, $first: Int!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      runs(first: $first, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {
        totalCount
        edges { node { ...RunRow } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

const changes = [...runChanges, "TICKET_CHANGED", "STEP_CHANGED", "GOAL_CHANGED"] as const;

function cause(run: Run): string {
  if (run.spawnedByID) return "Subagent";
  return run.reviewOfID ? "Checker's review" : wakeReasons[run.wakeReason];
}

/** The runs that match, newest first and live. A `brief` list fits beside a column of facts. */
export function RunList({ where, empty, brief }: { where: RunWhereInput; empty: ReactNode; brief?: boolean }) {
  const { workspaceID, paths } = useWorkspace();
  const runs = usePaged(RunsQuery, { workspaceID, where, first: brief ? 10 : 50 }, (data) => data.workspace?.runs, changes);
  // A run can also come to match a filter on its liveness with no event.
  usePoll(runs, Boolean(where.liveness) || (runs.data ?? []).some((run) => !run.endedAt));

  const subject = (run: Run) => (
    <>
      <Link to={paths.run(run.id)} className={cx(styles.subject, "truncate")}>{run.ticket?.title ?? titleOf(run.conversation.title, run.message?.text ?? "Untitled")}</Link>
      {brief && <span className="small muted">{run.agent.name} · {cause(run)}</span>}
    </>
  );
  const details = [
    { header: "Agent", cell: (run: Run) => <Link className={styles.tight} to={paths.agent(run.agent.id)}>{run.agent.name}</Link> },
    { header: "Woken by", cell: (run: Run) => <span className={styles.tight}>{cause(run)}</span> },
    { header: "Mode", cell: (run: Run) => humanize(run.mode) },
    { header: "Took", numeric: true, cell: took },
  ];
  return (
    <div className="stack">
      <QueryState query={runs} empty={empty}>
        {(rows) => (
          <>
            <Table
              label="Runs"
              rows={rows}
              rowKey={(run) => run.id}
              columns={[
                { header: "Run", cell: subject },
                { header: "State", cell: (run) => <RunStatus run={run} /> },
                ...(brief ? [] : details),
                { header: "Own cost", numeric: true, cell: (run) => formatCost(run.usage) },
                { header: "Woke", numeric: true, cell: (run) => <RelativeTime time={run.createdAt} /> },
              ]}
            />
            {(!brief || runs.hasMore) && <p className="small muted">{rows.length} of {plural(runs.totalCount ?? rows.length, "run")}</p>}
          </>
        )}
      </QueryState>
      <LoadMore paged={runs} />
    </div>
  );
}
