import { graphql, nodes } from "../../api";
import type { CheckResultRowFragment, RunReviewFragment } from "../../gql/graphql";
import { Badge, CodeBlock, Disclosure, formatDuration, humanize, Panel } from "../../ui";
import { Prose } from "../transcript/Prose";
import { plainOutput } from "../transcript/tools";

graphql(`
  fragment CheckResultRow on CheckResult { id name command passed exitCode output durationMillis }
`);
graphql(`
  fragment RunReview on Run {
    verdict verdictSummary
    findings(first: 200) { totalCount edges { node { id severity title detail path line } } }
  }
`);

const tones = { BLOCKER: "danger", MAJOR: "warning", MINOR: "info", NIT: "neutral", APPROVE: "success", REQUEST_CHANGES: "warning", COMMENT: "neutral" } as const;
const severities = ["BLOCKER", "MAJOR", "MINOR", "NIT"];

export function CheckSummary({ result: { name, passed, exitCode, durationMillis } }: { result: CheckResultRowFragment }) {
  return (
    <>
      <Badge tone={passed ? "success" : "danger"}>{passed ? "Check passed" : "Check failed"}</Badge>
      <span className="grow truncate">{name}</span>
      <span className="small muted numeric">{!passed && (exitCode ? `exit ${exitCode}, ` : "timed out or did not start, ")}{formatDuration(durationMillis)}</span>
    </>
  );
}

export function CheckOutput({ result: { command, output } }: { result: CheckResultRowFragment }) {
  return <CodeBlock code={`$ ${command}\n${plainOutput(output)}`} maxHeight={320} />;
}

export function CheckResults({ results }: { results: readonly CheckResultRowFragment[] }) {
  if (results.length === 0) return null;
  return (
    <Panel title="Checks">
      {results.map((result) => (
        <Disclosure key={result.id} defaultOpen={!result.passed} summary={<CheckSummary result={result} />}><CheckOutput result={result} /></Disclosure>
      ))}
    </Panel>
  );
}

export function Review({ run }: { run: RunReviewFragment }) {
  const findings = nodes(run.findings).sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
  if (!run.verdict && findings.length === 0) return null;
  return (
    <Panel title="Review" action={run.verdict ? <Badge tone={tones[run.verdict]}>{humanize(run.verdict)}</Badge> : <Badge>No verdict</Badge>}>
      {run.verdictSummary && <Prose text={run.verdictSummary} />}
      {findings.map(({ id, severity, title, detail, path, line }) => (
        <div key={id}>
          <p><Badge tone={tones[severity]}>{humanize(severity)}</Badge> {title} {path && <code>{path}{line ? `:${line}` : ""}</code>}</p>
          {detail && <div className="muted"><Prose text={detail} /></div>}
        </div>
      ))}
      {run.findings.totalCount > findings.length && <p className="small muted">These are the first {findings.length} of {run.findings.totalCount} findings.</p>}
    </Panel>
  );
}
