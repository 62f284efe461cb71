import { Link } from "react-router";
import { graphql, useLiveQuery, useWorkspace } from "../../api";
import { plainOutput } from "../../features/transcript/tools";
import type { StepDefinitionFragment, StepStateFragment } from "../../gql/graphql";
import { CodeBlock, Disclosure, formatCost, KeyValue, Notice, Panel, QueryState, RelativeTime } from "../../ui";
import { RunList } from "../runs/RunList";
import { took } from "../runs/words";
import { Status } from "./looks";
import { pipelineChanges } from "./PipelineRuns";
import { StepDefinition } from "./StepDefinition";

// Read for one step at a time, since each may hold a megabyte.
const DataQuery = graphql(`
  query PipelineStepData($id: ID!) {
    node(id: $id) { __typename ... on StepRun { id inputs outputs log } }
  }
`);

export function useStepData(id: string) {
  const result = useLiveQuery(DataQuery, { id }, pipelineChanges);
  const node = result.data?.node;
  return { ...result, data: node?.__typename === "StepRun" ? node : undefined };
}

export function Json({ label, value }: { label: string; value: unknown }) {
  if (value === null || value === undefined || JSON.stringify(value) === "{}") return null;
  return <><h3>{label}</h3><CodeBlock wrap language="json" maxHeight={280} code={JSON.stringify(value, null, 2)} /></>;
}

export function StepDetail({ step, definition }: { step: StepStateFragment; definition?: StepDefinitionFragment }) {
  const { paths } = useWorkspace();
  const data = useStepData(step.id);
  return (
    <Panel title={`Step ${step.key}`} action={<Status status={step.status} />}>
      {step.reason && <Notice tone={step.status === "FAILED" ? "danger" : "neutral"}>{step.reason}</Notice>}
      <KeyValue
        facts={{
          Started: step.startedAt && <RelativeTime time={step.startedAt} />,
          Took: took(step),
          Attempts: step.attempts > 1 && step.attempts,
          Cost: (step.kind === "AGENT" || step.kind === "TICKET") && formatCost(step.usage),
          "Decided by": step.decidedBy?.name,
          Ticket: step.ticket && <Link to={paths.ticket(step.ticket.id)}>{step.ticket.title}</Link>,
          "Worked in": step.conversation && <Link to={paths.conversation(step.conversation.id)}>Its conversation</Link>,
        }}
      />
      <QueryState query={data}>
        {({ inputs, outputs, log }) => (
          <>
            <Json label="Inputs" value={inputs} />
            <Json label="Outputs" value={outputs} />
            {log && <><h3>Log</h3><CodeBlock maxHeight={360} code={plainOutput(log)} /></>}
          </>
        )}
      </QueryState>
      {step.kind === "AGENT" && <RunList brief where={{ stepRunID: step.id }} empty={<p className="muted">Its agent has not been woken.</p>} />}
      {definition && <Disclosure summary="Definition"><StepDefinition step={definition} /></Disclosure>}
    </Panel>
  );
}
