import { graphql, useLiveQuery } from "../../api";
import type { ConversationRunHeadingQuery, WakeReason } from "../../gql/graphql";
import { Avatar, Badge, humanize, RelativeTime } from "../../ui";
import styles from "./Timeline.module.css";

const HeadingQuery = graphql(`
  query ConversationRunHeading($runID: ID!) {
    run(id: $runID) { id createdAt startedAt mode wakeReason attempt checkRound spawnedByID retryOfID reviewOfID goalID agent { id name } }
  }
`);

const wakes: Partial<Record<WakeReason, string>> = { ASSIGNMENT: "Ticket", PIPELINE_STEP: "Pipeline step", CHILD_COMPLETED: "A child ticket ended", FOLLOW_UP: "Follow-up" };

/** Why it runs, unless it simply answers a message. */
function cause(run: NonNullable<ConversationRunHeadingQuery["run"]>): string | undefined {
  if (run.spawnedByID) return "Subagent";
  if (run.attempt > 0) return `Recovery, attempt ${run.attempt + 1}`;
  if (run.retryOfID) return "Retry";
  if (run.checkRound > 0) return "Sent back by checks";
  if (run.reviewOfID) return "Checker";
  return run.goalID ? "Goal" : wakes[run.wakeReason];
}

export function RunHeading({ runID }: { runID: string }) {
  const run = useLiveQuery(HeadingQuery, { runID }).data?.run;
  const why = run && cause(run);
  return (
    <div className={styles.heading}>
      {run && (
        <>
          <Avatar small agent name={run.agent.name} />
          <strong className="truncate">{run.agent.name}</strong>
          {why && <Badge>{why}</Badge>}
          {run.mode !== "CHAT" && <Badge>{humanize(run.mode)}</Badge>}
          <span className="small muted"><RelativeTime time={run.startedAt ?? run.createdAt} /></span>
        </>
      )}
    </div>
  );
}
