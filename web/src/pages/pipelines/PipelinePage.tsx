import { KeyRound, Pencil, Play, Workflow } from "lucide-react";
import { useState } from "react";
import { graphql, useAction, useLiveQuery, useRouteID, useWorkspace } from "../../api";
import { Dag } from "../../features/graph";
import type { PipelinePageQuery } from "../../gql/graphql";
import { Badge, Button, ButtonLink, CodeBlock, Disclosure, EmptyState, humanize, KeyValue, Opener, Page, PageHeader, Panel, QueryState, RelativeTime, Remove, Section, Split } from "../../ui";
import { StartDialog, WebhookSecretDialog } from "./dialogs";
import { Editor } from "./Editor";
import { describeTrigger, kindIcons } from "./looks";
import { PipelineRuns } from "./PipelineRuns";
import { StepDefinition } from "./StepDefinition";

const PipelineQuery = graphql(`
  query PipelinePage($id: ID!) {
    pipeline(id: $id) {
      id name version enabled nextAt yaml webhookPath
      savedBy { id name }
      definition { description triggers { ...PipelineTrigger } steps { ...StepDefinition } }
    }
  }
`);
const SetEnabled = graphql(`
  mutation PipelineSetEnabled($id: ID!, $enabled: Boolean!) { setPipelineEnabled(id: $id, enabled: $enabled) { id } }
`);
const Delete = graphql(`
  mutation PipelineDelete($id: ID!) { deletePipeline(id: $id) }
`);

type Pipeline = NonNullable<PipelinePageQuery["pipeline"]>;

export default function PipelinePage() {
  const { paths } = useWorkspace();
  return (
    <Page>
      <QueryState query={useLiveQuery(PipelineQuery, { id: useRouteID() }, ["PIPELINE_RUN_CHANGED"])}>
        {({ pipeline }) =>
          pipeline ? <PipelineView key={pipeline.id} pipeline={pipeline} /> : <EmptyState icon={Workflow} title="This pipeline was deleted, or never existed" action={<ButtonLink to={paths.pipelines}>All pipelines</ButtonLink>} />
        }
      </QueryState>
    </Page>
  );
}

function PipelineView({ pipeline }: { pipeline: Pipeline }) {
  const { can, paths } = useWorkspace();
  const { id, name, definition } = pipeline;
  const [chosen, choose] = useState<string>();
  const step = definition.steps.find(({ key }) => key === chosen) ?? definition.steps[0];
  return (
    <>
      <PageHeader
        title={name}
        back={{ to: paths.pipelines, label: "Pipelines" }}
        badge={<Badge>Version {pipeline.version}</Badge>}
        description={definition.description}
        actions={
          <>
            {can("MEMBER") && <Opener label="Start" icon={Play} variant="primary">{(close) => <StartDialog pipeline={pipeline} onClose={close} />}</Opener>}
            {can("ADMIN") && <Opener label="Edit" icon={Pencil}>{(close) => <Editor pipeline={pipeline} onClose={close} />}</Opener>}
            {can("ADMIN") && <Remove name={name} mutation={Delete} id={id}>Its past runs stay. This is refused while it is running.</Remove>}
          </>
        }
      />
      <Dag
        label="Steps"
        nodes={definition.steps.map(({ key, needs, kind, agent }) => ({ key, needs, label: key, caption: agent ?? humanize(kind), tone: "neutral", icon: kindIcons[kind] }))}
        selected={step?.key}
        onSelect={choose}
      />
      <Split aside={<Triggers pipeline={pipeline} />}>
        {step && <Panel title={`Step ${step.key}`}><StepDefinition step={step} /></Panel>}
        <Disclosure summary="The whole definition, as YAML"><CodeBlock language="yaml" code={pipeline.yaml} /></Disclosure>
      </Split>
      <Section title="Runs"><PipelineRuns pipelineID={id} /></Section>
    </>
  );
}

function Triggers({ pipeline: { id, enabled, nextAt, webhookPath, savedBy, definition } }: { pipeline: Pipeline }) {
  const { can } = useWorkspace();
  const toggle = useAction(SetEnabled);
  if (definition.triggers.length === 0) return <Panel title="Triggers"><p className="muted">None: it only starts by hand.</p></Panel>;
  return (
    <Panel title="Triggers" action={<Badge tone={enabled ? "success" : "warning"}>{enabled ? "On" : "Off"}</Badge>}>
      {definition.triggers.map((trigger, index) => <p key={index}>{describeTrigger(trigger)}{trigger.if && <> if <code>{trigger.if}</code></>}</p>)}
      {webhookPath && <CodeBlock wrap code={location.origin + webhookPath} />}
      <KeyValue facts={{ Next: enabled && nextAt && <RelativeTime time={nextAt} />, "They act for": savedBy?.name }} />
      {can("ADMIN") && (
        <div className="row">
          <Button small pending={toggle.pending} onClick={() => void toggle.run({ id, enabled: !enabled })}>{enabled ? "Turn off" : "Turn on"}</Button>
          {webhookPath && <Opener small icon={KeyRound} label="New secret">{(close) => <WebhookSecretDialog id={id} onClose={close} />}</Opener>}
        </div>
      )}
    </Panel>
  );
}
