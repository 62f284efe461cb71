import { CircleStop, RotateCcw, Workflow } from "lucide-react";
import { graphql, useAction, useLiveQuery, useRouteID, useWorkspace } from "../../api";
import { StepCard } from "../../features/decisions";
import { Dag } from "../../features/graph";
import type { PipelineRunPageQuery, StepStateFragment as Step } from "../../gql/graphql";
import { ButtonLink, Confirm, Disclosure, EmptyState, formatCost, humanize, KeyValue, Notice, Opener, Page, PageHeader, Panel, QueryState, RelativeTime, Split, Table, useParam } from "../../ui";
import { UsagePanel } from "../runs/RunFacts";
import { took } from "../runs/words";
import { StartDialog } from "./dialogs";
import { Status, statusLooks } from "./looks";
import { pipelineChanges } from "./PipelineRuns";
import styles from "./Pipelines.module.css";
import { Json, StepDetail, useStepData } from "./StepDetail";

graphql(`
  fragment StepState on StepRun {
    id key kind status attempts reason startedAt endedAt
    usage { costMicros priced }
    conversation { id }
    ticket { id title }
    decidedBy { id name }
  }
`);
const RunQuery = graphql(`
  query PipelineRunPage($id: ID!) {
    pipelineRun(id: $id) {
      id createdAt endedAt status trigger failure input
      pipeline { id name }
      caller { id name }
      usage { ...UsageFacts }
      definition { name steps { ...StepDefinition } }
      steps { ...StepState }
    }
  }
`);
const Cancel = graphql(`
  mutation PipelineRunCancel($id: ID!) { cancelPipelineRun(id: $id) { id } }
`);

type Run = NonNullable<PipelineRunPageQuery["pipelineRun"]>;

export default function PipelineRunPage() {
  const { paths } = useWorkspace();
  return (
    <Page>
      <QueryState query={useLiveQuery(RunQuery, { id: useRouteID() }, [...pipelineChanges, "AGENT_RUN_COMPLETED"])}>
        {({ pipelineRun: run }) => (run ? <RunView key={run.id} run={run} /> : <EmptyState icon={Workflow} title="There is no such pipeline run" action={<ButtonLink to={paths.pipelines}>All pipelines</ButtonLink>} />)}
      </QueryState>
    </Page>
  );
}

const labelOf = (step: Step) => step.ticket?.title ?? step.key;

function RunView({ run }: { run: Run }) {
  const { can, paths } = useWorkspace();
  const { pipeline, steps } = run;
  const chosen = useParam("step");
  const definitions = new Map(run.definition.steps.map((step) => [step.key, step]));
  const needsOf = (step: Step) => definitions.get(step.key)?.needs ?? [];
  const inState = (wanted: Step["status"]) => steps.filter(({ status }) => status === wanted);
  const shown = steps.find(({ key }) => key === chosen.value) ?? inState("FAILED")[0] ?? inState("RUNNING")[0] ?? inState("COMPLETED").at(-1) ?? steps[0];

  const facts = (
    <>
      <Panel title="Details">
        <KeyValue facts={{ Trigger: humanize(run.trigger), "Acts for": run.caller?.name, Started: <RelativeTime time={run.createdAt} />, Took: took({ startedAt: run.createdAt, endedAt: run.endedAt }) }} />
        <Json label="Input" value={run.input} />
      </Panel>
      <UsagePanel own={run.usage} />
    </>
  );
  return (
    <>
      <PageHeader
        title={`Run of ${run.definition.name}`}
        back={pipeline ? { to: paths.pipeline(pipeline.id), label: pipeline.name } : { to: paths.pipelines, label: "Pipelines" }}
        badge={<Status status={run.status} />}
        actions={
          can("MEMBER") &&
          (run.status === "RUNNING" ? (
            <Opener key="cancel" label="Cancel run" icon={CircleStop}>{(close) => <CancelDialog id={run.id} onClose={close} />}</Opener>
          ) : (
            pipeline && <Opener key="again" label="Start again" icon={RotateCcw}>{(close) => <StartDialog pipeline={pipeline} input={run.input} onClose={close} />}</Opener>
          ))
        }
      />
      {run.failure && <Notice tone={run.status === "FAILED" ? "danger" : "neutral"}>{run.failure}</Notice>}
      {steps.length > 0 && (
        <div className="stack">
          <Dag
            label="Steps"
            nodes={steps.map((step) => ({ key: step.key, needs: needsOf(step), label: labelOf(step), caption: [humanize(step.status), took(step)].filter(Boolean).join(" · "), ...statusLooks[step.status] }))}
            selected={shown?.key}
            onSelect={chosen.onValue}
          />
          <Disclosure summary="The steps as a table">
            <Table
              label="Steps"
              rows={steps}
              rowKey={({ id }) => id}
              columns={[
                { header: "Step", cell: (step) => <button type="button" className={styles.step} onClick={() => chosen.onValue(step.key)}>{labelOf(step)}</button> },
                { header: "Status", cell: ({ status }) => <Status status={status} /> },
                { header: "Kind", cell: ({ kind }) => humanize(kind) },
                { header: "After", cell: (step) => needsOf(step).join(", ") },
                { header: "Took", numeric: true, cell: took },
                { header: "Cost", numeric: true, cell: (step) => formatCost(step.usage) },
              ]}
            />
          </Disclosure>
        </div>
      )}
      <Split aside={facts}>
        {inState("WAITING").filter(({ kind }) => kind === "APPROVAL").map((step) => <Decision key={step.id} step={step} message={definitions.get(step.key)?.message} />)}
        {shown && <StepDetail key={shown.id} step={shown} definition={definitions.get(shown.key)} />}
      </Split>
    </>
  );
}

/** It waits for the step's inputs, so that nobody approves without seeing them. */
function Decision({ step, message }: { step: Step; message?: string | null }) {
  return <QueryState query={useStepData(step.id)}>{({ inputs }) => <StepCard step={{ ...step, inputs }} message={message} />}</QueryState>;
}

function CancelDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const cancel = useAction(Cancel, { inline: true });
  return <Confirm title="Cancel this run?" submitLabel="Stop its steps" error={cancel.error} onSubmit={() => cancel.run({ id })} onClose={onClose}>Steps under way are stopped, and no more start. It cannot be resumed.</Confirm>;
}
