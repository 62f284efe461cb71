import { FileDiff, Undo2 } from "lucide-react";
import { useState } from "react";
import { graphql, useAction, useLiveQuery, useWorkspace } from "../../api";
import { Button, Confirm, CopyButton, EmptyState, QueryState } from "../../ui";
import styles from "./Diff.module.css";
import { DiffView } from "./DiffView";

const DiffQuery = graphql(`
  query RunDiffOfRun($runID: ID!) {
    run(id: $runID) { id endedAt diff { ...DiffView } }
  }
`);

const RevertMutation = graphql(`
  mutation RunDiffRevert($runID: ID!) {
    revertRun(id: $runID) { id }
  }
`);

/** The command that brings the work of a run's conversation to a checkout. */
export function FetchHint({ runID }: { runID: string }) {
  const command = `rouse fetch ${runID}`;
  return (
    <div className={styles.fetch}>
      <span className="muted">In your checkout:</span>
      <code className="truncate">{command}</code>
      <CopyButton text={command} label="Copy the command" />
    </div>
  );
}

/** What a run changed. With `revertable`, a member can undo it. */
export function RunDiff({ runID, revertable, onReverted }: { runID: string; revertable?: boolean; onReverted?: () => void }) {
  const { can } = useWorkspace();
  const result = useLiveQuery(DiffQuery, { runID }, ["AGENT_RUN_COMPLETED"]);
  const revert = useAction(RevertMutation, { inline: true, success: "The worktrees are back to how the run found them." });
  const [confirming, setConfirming] = useState(false);

  async function confirm() {
    const reverted = await revert.run({ runID });
    if (reverted) onReverted?.();
    return reverted;
  }

  return (
    <QueryState query={result}>
      {({ run }) => {
        if (!run?.diff) return <EmptyState icon={FileDiff} title="No diff">A run has none if it cannot write, has not started, or is a subagent.</EmptyState>;
        return (
          <div className="stack">
            {run.diff.repos.length > 0 && can("MEMBER") && (
              <div className="row">
                <FetchHint runID={runID} />
                {revertable && run.endedAt && <Button icon={Undo2} onClick={() => setConfirming(true)}>Revert</Button>}
              </div>
            )}
            <DiffView diff={run.diff} />
            {confirming && (
              <Confirm title="Revert this run?" submitLabel="Revert" error={revert.error} onSubmit={confirm} onClose={() => setConfirming(false)}>
                The files and the branch go back to how this run found them, so the work of any later run goes too. The present state is
                checkpointed first. Pushes and pull requests stay.
              </Confirm>
            )}
          </div>
        );
      }}
    </QueryState>
  );
}
