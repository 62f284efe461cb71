import { Play, Plus, Workflow } from "lucide-react";
import { Link } from "react-router";
import { graphql, nodes, usePaged, useWorkspace } from "../../api";
import { Badge, EmptyState, LoadMore, Opener, Page, PageHeader, QueryState, RelativeTime, Section, Table } from "../../ui";
import { StartDialog } from "./dialogs";
import { Editor } from "./Editor";
import { describeTrigger, Status } from "./looks";
import { PipelineRuns } from "./PipelineRuns";

graphql(`
  fragment PipelineTrigger on PipelineTrigger { kind cron timeZone event if }
`);
const PipelinesQuery = graphql(`
  query PipelineRows($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      pipelines(first: 50, after: $after) {
        edges {
          node {
            id name enabled nextAt
            definition { description triggers { ...PipelineTrigger } }
            runs(first: 1, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { id status } } }
          }
        }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

export default function PipelinesPage() {
  const { workspaceID, can, paths } = useWorkspace();
  const pipelines = usePaged(PipelinesQuery, { workspaceID }, (data) => data.workspace?.pipelines, ["PIPELINE_RUN_CHANGED"]);
  return (
    <Page>
      <PageHeader
        title="Pipelines"
        description="Graphs of agent, script and approval steps."
        actions={can("ADMIN") && <Opener label="New pipeline" icon={Plus} variant="primary">{(close) => <Editor onClose={close} />}</Opener>}
      />
      <QueryState query={pipelines} empty={<EmptyState icon={Workflow} title="No pipelines yet">An admin writes one in YAML. It starts by hand, on a schedule, by webhook or on an event.</EmptyState>}>
        {(rows) => (
          <Table
            label="Pipelines"
            rows={rows}
            rowKey={({ id }) => id}
            columns={[
              { header: "Pipeline", cell: ({ id, name, definition }) => <><Link to={paths.pipeline(id)}><strong>{name}</strong></Link><div className="small muted">{definition.description}</div></> },
              { header: "Triggers", cell: ({ enabled, definition }) => <>{definition.triggers.map(describeTrigger).join(", ") || "By hand"} {!enabled && <Badge tone="warning">Off</Badge>}</> },
              { header: "Last run", cell: ({ runs }) => nodes(runs).map((run) => <Status key={run.id} status={run.status} />) },
              { header: "Next", cell: ({ enabled, nextAt }) => enabled && nextAt && <RelativeTime time={nextAt} /> },
              {
                header: "Actions",
                hideHeader: true,
                numeric: true,
                cell: (pipeline) => can("MEMBER") && <Opener only={Play} label={`Start ${pipeline.name}`}>{(close) => <StartDialog pipeline={pipeline} onClose={close} />}</Opener>,
              },
            ]}
          />
        )}
      </QueryState>
      <LoadMore paged={pipelines} />
      <Section title="Recent runs"><PipelineRuns /></Section>
    </Page>
  );
}
