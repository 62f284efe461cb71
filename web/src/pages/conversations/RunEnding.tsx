import { Activity, FileDiff, RotateCcw } from "lucide-react";
import { createContext, use } from "react";
import { graphql, useAction, useLiveQuery, useWorkspace } from "../../api";
import { PlanCard, ProposalCard } from "../../features/decisions";
import { CheckOutput, CheckSummary, Review } from "../../features/results";
import { Folded } from "../../features/transcript/RowContent";
import { Button, ButtonLink, describeRun, formatCost, RunStatus } from "../../ui";
import { took } from "../runs/words";
import styles from "./Timeline.module.css";

const EndingQuery = graphql(`
  query ConversationRunEnding($runID: ID!) {
    run(id: $runID) {
      id
      status
      liveness
      endReason
      errorFamily
      checksPassed
      continued
      mode
      startedAt
      endedAt
      spawnedByID
      goalID
      ...RunReview
      totalUsage { costMicros priced }
      checkResults { ...CheckResultRow }
      plan { ...PlanCard }
      proposal { ...ProposalCard }
    }
  }
`);

const RetryMutation = graphql(`
  mutation ConversationRetry($runID: ID!) {
    retryRun(id: $runID) { id }
  }
`);

/** Opens a run's diff. The page holds that dialog, since a row is unmounted when it scrolls away. */
export const ShowChanges = createContext<(runID: string) => void>(() => undefined);

/** How a run ended, and what it handed in. */
export function RunEnding({ runID }: { runID: string }) {
  const { can, paths } = useWorkspace();
  const showChanges = use(ShowChanges);
  const { data, error } = useLiveQuery(EndingQuery, { runID }, ["PLAN_DECIDED", "ORCHESTRATION_CHANGED"]);
  const retry = useAction(RetryMutation);
  const run = data?.run;
  if (!run) return <div className={styles.ending}><div className={styles.outcome}>{error && <span className="small muted">The run has ended. {error.message}</span>}</div></div>;

  const { tone, detail } = describeRun(run);
  const mayHaveWritten = run.mode === "CHAT" && run.startedAt && !run.spawnedByID && run.liveness !== "COMPLETED" && run.liveness !== "EMPTY";
  const facts = [
    took(run),
    formatCost(run.totalUsage),
    run.continued ? "Another run goes on with its work." : tone === "warning" && detail,
  ];

  return (
    <div className={styles.ending}>
      {run.plan && <PlanCard plan={run.plan} />}
      {run.proposal && <ProposalCard proposal={run.proposal} />}
      <Review run={run} />
      {run.checkResults.map((result) => <Folded key={result.id} id={result.id} summary={<CheckSummary result={result} />}><CheckOutput result={result} /></Folded>)}
      <div className={styles.outcome}>
        <RunStatus run={run} />
        <span className="small muted">{facts.filter(Boolean).join(" · ")}</span>
        <div>
          {mayHaveWritten && <Button small variant="ghost" icon={FileDiff} onClick={() => showChanges(runID)}>Changes</Button>}
          {can("MEMBER") && !run.continued && !run.spawnedByID && !run.goalID && (
            <Button small variant="ghost" icon={RotateCcw} pending={retry.pending} onClick={() => void retry.run({ runID })}>Retry</Button>
          )}
          <ButtonLink small variant="ghost" icon={Activity} to={paths.run(runID)}>View run</ButtonLink>
        </div>
      </div>
    </div>
  );
}
