import { Activity, FileDiff, RotateCcw } from "lucide-react";
import { createContext, use } from "react";
import { graphql, nodes, useAction, useLiveQuery, useWorkspace } from "../../api";
import { PlanCard, ProposalCard } from "../../features/decisions";
import { Prose } from "../../features/transcript/Prose";
import { Folded } from "../../features/transcript/RowContent";
import { plainOutput } from "../../features/transcript/tools";
import type { ConversationRunEndingQuery } from "../../gql/graphql";
import { Badge, Button, ButtonLink, Card, CodeBlock, describeRun, formatCost, formatDuration, humanize, RunStatus } from "../../ui";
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
      verdict
      verdictSummary
      totalUsage { costMicros priced }
      checkResults { id name command passed exitCode output durationMillis }
      findings(first: 200) { edges { node { id severity title detail path line } } }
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

type Run = NonNullable<ConversationRunEndingQuery["run"]>;

/** Opens a run's diff. The page holds that dialog, since a row is unmounted when it scrolls away. */
export const ShowChanges = createContext<(runID: string) => void>(() => undefined);

const tones = { BLOCKER: "danger", MAJOR: "warning", MINOR: "info", NIT: "neutral", APPROVE: "success", REQUEST_CHANGES: "warning", COMMENT: "neutral" } as const;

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
    run.startedAt && run.endedAt && formatDuration(Date.parse(run.endedAt) - Date.parse(run.startedAt)),
    formatCost(run.totalUsage),
    run.continued ? "Another run goes on with its work." : tone === "warning" && detail,
  ];

  return (
    <div className={styles.ending}>
      {run.plan && <PlanCard plan={run.plan} />}
      {run.proposal && <ProposalCard proposal={run.proposal} />}
      <Review run={run} />
      <Checks run={run} />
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

function Checks({ run }: { run: Run }) {
  return run.checkResults.map(({ id, name, command, passed, exitCode, output, durationMillis }) => (
    <Folded
      key={id}
      id={id}
      summary={
        <>
          <Badge tone={passed ? "success" : "danger"}>{passed ? "Check passed" : "Check failed"}</Badge>
          <span className="truncate">{name}</span>
          <span className="small muted numeric">{formatDuration(durationMillis)}{exitCode ? `, exit ${exitCode}` : ""}</span>
        </>
      }
    >
      <CodeBlock code={`$ ${command}\n${plainOutput(output)}`} maxHeight={320} />
    </Folded>
  ));
}

function Review({ run }: { run: Run }) {
  const findings = nodes(run.findings);
  if (!run.verdict && findings.length === 0) return null;
  return (
    <Card className="stack">
      <div className="row">
        <strong className="grow">Review</strong>
        {run.verdict && <Badge tone={tones[run.verdict]}>{humanize(run.verdict)}</Badge>}
      </div>
      {run.verdictSummary && <Prose text={run.verdictSummary} />}
      {findings.map(({ id, severity, title, detail, path, line }) => (
        <div key={id}>
          <p><Badge tone={tones[severity]}>{humanize(severity)}</Badge> {title} {path && <code>{path}{line ? `:${line}` : ""}</code>}</p>
          {detail && <div className="muted"><Prose text={detail} /></div>}
        </div>
      ))}
    </Card>
  );
}
