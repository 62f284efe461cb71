import { Link } from "react-router";
import { graphql, useWorkspace } from "../../api";
import type { RunWakeFragment as Run } from "../../gql/graphql";
import { Badge, CodeBlock, Disclosure, KeyValue, Panel, plural } from "../../ui";
import styles from "./Runs.module.css";
import { wakeReasons } from "./words";

graphql(`
  fragment RunWake on Run {
    wakeReason task attempt retryOfID spawnedByID causedByID reviewOfID goalID checkRound mergedWakes hops continuationSummary
    conversation { id title }
    message { id text user { id name } agent { id name } }
    caller { id name }
    parentRun { id }
    ticket { id title }
    stepRun { id key }
    pipelineRun { id pipeline { id name } }
  }
`);

function explain(run: Run): string {
  if (run.spawnedByID) return "Another run handed it a task, as a subagent.";
  if (run.wakeReason === "RECOVERY") return `The attempt before it was lost, or its provider failed. This is attempt ${run.attempt + 1}.`;
  if (run.retryOfID) return "It repeats an earlier run, at a person's request.";
  switch (run.wakeReason) {
    case "USER_MESSAGE":
      return `${(run.message?.user ?? run.message?.agent)?.name ?? "Someone"} sent a message.`;
    case "ASSIGNMENT":
      return "It was given a ticket.";
    case "PIPELINE_STEP":
      return "A pipeline reached its step.";
    case "CHILD_COMPLETED":
      return "A child of its ticket ended.";
    case "FOLLOW_UP":
      if (run.reviewOfID) return "As the checker, it reviews another run's changes.";
      if (run.checkRound > 0) return `Failed checks sent the work back, ${plural(run.checkRound, "time")} so far.`;
      return run.goalID ? "A goal went on to its next segment." : "A follow-up or a heartbeat came due.";
  }
}

export function Wake({ run }: { run: Run }) {
  const { paths } = useWorkspace();
  const { ticket, pipelineRun, stepRun, conversation } = run;
  const asked = run.task ?? run.message?.text;
  const toRun = (id: string | null | undefined, label: string) => id && <Link to={paths.run(id)}>{label}</Link>;
  return (
    <Panel title="Why it woke" action={<Badge>{run.spawnedByID ? "Subagent" : wakeReasons[run.wakeReason]}</Badge>}>
      <p>{explain(run)}</p>
      {asked && <blockquote tabIndex={0} className={styles.quote}>{asked}</blockquote>}
      <KeyValue
        facts={{
          "Message in": run.message && <Link to={paths.conversation(conversation.id)}>{conversation.title ?? "An untitled conversation"}</Link>,
          Ticket: ticket && <Link to={paths.ticket(ticket.id)}>{ticket.title}</Link>,
          "Pipeline run": pipelineRun && (
            <Link to={paths.pipelineRun(pipelineRun.id) + (stepRun ? `?step=${encodeURIComponent(stepRun.key)}` : "")}>
              {pipelineRun.pipeline?.name ?? "Its graph"}{stepRun && `, step ${stepRun.key}`}
            </Link>
          ),
          Follows:
            toRun(run.spawnedByID, "The run that started it") ??
            toRun(run.parentRun?.id, "The earlier attempt") ??
            toRun(run.retryOfID, "The run that was retried") ??
            toRun(run.reviewOfID, "The run under review") ??
            toRun(run.causedByID, "The run that led to it"),
          "Acts for": run.caller?.name,
          "Joined by": run.mergedWakes > 0 && plural(run.mergedWakes, "later wake"),
          "From a person": run.hops > 0 && plural(run.hops, "hop"),
        }}
      />
      {run.continuationSummary && <Disclosure summary="Where the earlier attempts left off"><CodeBlock wrap maxHeight={320} code={run.continuationSummary} /></Disclosure>}
    </Panel>
  );
}
