import { Pause, Play, Square } from "lucide-react";
import { Link } from "react-router";
import { graphql, nodes, useAction, useApprovals, useWorkspace } from "../../api";
import { ApprovalCard, QuestionCard } from "../../features/decisions";
import { Button, formatCost, formatDuration, plural, RunStatus, useNow } from "../../ui";
import { withoutIDs } from "../runs/words";
import styles from "./Conversation.module.css";
import type { Conversation } from "./data";
import { TakenOver } from "./TakeOver";

const StopMutation = graphql(`
  mutation ConversationStop($id: ID!) {
    stopRun(id: $id) { id }
  }
`);

const PauseMutation = graphql(`
  mutation ConversationPause($id: ID!) {
    pauseRun(id: $id) { id }
  }
`);

const ResumeMutation = graphql(`
  mutation ConversationResume($id: ID!) {
    resumeRun(id: $id) { id }
  }
`);

type ActiveRun = NonNullable<NonNullable<NonNullable<Conversation["active"]["edges"]>[number]>["node"]>;

/** What is under way and what waits for a person, which stays in sight wherever the transcript is scrolled to. */
export function Dock({ conversation }: { conversation: Conversation }) {
  const approvals = useApprovals().filter(({ run }) => run.conversationID === conversation.id);
  const runs = nodes(conversation.active);
  const questions = runs.flatMap((run) => nodes(run.questions));
  const unlisted = conversation.active.totalCount - runs.length;
  return (
    <>
      <p role="status" className="sr-only">
        {approvals.length + questions.length > 0 ? "An agent is waiting for you." : runs.length > 0 ? "An agent is at work." : "No agent is at work."}
      </p>
      {(runs.length > 0 || approvals.length > 0 || conversation.takenOverAt) && (
        <section className={styles.dock} aria-label="Under way">
          {approvals.map((approval) => <ApprovalCard key={approval.id} approval={approval} />)}
          {questions.map((question) => <QuestionCard key={question.id} question={question} />)}
          {conversation.takenOverAt && <TakenOver conversation={conversation} />}
          {runs.map((run) => <RunBar key={run.id} run={run} />)}
          {unlisted > 0 && <p className="small muted">And {plural(unlisted, "more run")}.</p>}
        </section>
      )}
    </>
  );
}

function RunBar({ run }: { run: ActiveRun }) {
  const { can, paths } = useWorkspace();
  const stop = useAction(StopMutation);
  const hold = useAction(PauseMutation);
  const resume = useAction(ResumeMutation);
  const now = useNow();
  const { id } = run;
  const awaited = run.waitingFor && withoutIDs(run.waitingFor);
  const progress = run.startedAt && `${formatDuration(Math.max(1000, now - Date.parse(run.startedAt)))} · ${formatCost(run.totalUsage)}`;

  return (
    <div className={styles.run}>
      <RunStatus run={run} />
      <Link to={paths.run(id)} className={styles.runner} title="View run">{run.agent.name}</Link>
      <span className="grow truncate small muted" title={run.waitingFor ?? undefined}>{awaited ? `Waits for ${awaited}` : run.paused ? "Pauses after this turn" : progress}</span>
      {can("MEMBER") && (
        <>
          {(run.paused || (run.adapter === "HARNESS" && run.status === "RUNNING")) && (
            <Button small variant="ghost" icon={run.paused ? Play : Pause} pending={hold.pending || resume.pending} onClick={() => void (run.paused ? resume : hold).run({ id })}>
              {run.paused ? "Resume" : "Pause"}
            </Button>
          )}
          <Button small icon={Square} pending={stop.pending} onClick={() => void stop.run({ id })}>Stop</Button>
        </>
      )}
    </div>
  );
}
