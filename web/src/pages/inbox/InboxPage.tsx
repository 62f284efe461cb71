import { CircleCheck } from "lucide-react";
import { graphql, nodes, useApprovals, useLiveQuery, useWorkspace } from "../../api";
import { ApprovalCard, PlanCard, ProposalCard, QuestionCard, ReviewCard, StepCard } from "../../features/decisions";
import { Card, EmptyState, Page, PageHeader, plural, QueryState, Section } from "../../ui";
import { Notifications } from "./Notifications";

const WaitingQuery = graphql(`
  query InboxWaiting($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      questions(first: 50, where: { status: PENDING }) { totalCount edges { node { ...QuestionCard } } }
      plans(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...PlanCard } } }
      orchestrations(first: 20, where: { status: PROPOSED }) { totalCount edges { node { ...ProposalCard } } }
      pipelineRuns(first: 100, where: { status: RUNNING }) {
        edges { node { id definition { name steps { key message } } steps { id key status inputs ticket { id title } } } }
      }
    }
  }
`);

export default function InboxPage() {
  const { workspaceID } = useWorkspace();
  const approvals = useApprovals();
  const waiting = useLiveQuery(WaitingQuery, { workspaceID }, ["QUESTION_ASKED", "QUESTION_SETTLED", "PLAN_SUBMITTED", "PLAN_DECIDED", "ORCHESTRATION_CHANGED", "PIPELINE_RUN_CHANGED", "STEP_CHANGED"]);

  return (
    <Page width="narrow">
      <PageHeader title="Inbox" />
      <Section title="Waiting for a decision">
        {approvals.map((approval) => <ApprovalCard linked key={approval.id} approval={approval} />)}
        <QueryState query={waiting}>
          {({ workspace }) => {
            if (!workspace) return null;
            const { questions, plans, orchestrations, pipelineRuns } = workspace;
            const cards = [
              ...nodes(questions).map((question) => <QuestionCard linked key={question.id} question={question} />),
              ...nodes(pipelineRuns).flatMap(({ id, definition, steps }) =>
                steps
                  .filter(({ status }) => status === "WAITING")
                  .map((step) =>
                    step.ticket ? (
                      <ReviewCard key={step.id} ticket={step.ticket} />
                    ) : (
                      <StepCard key={step.id} step={step} message={definition.steps.find(({ key }) => key === step.key)?.message} pipelineRun={{ id, name: definition.name }} />
                    ),
                  ),
              ),
              ...nodes(plans).map((plan) => <PlanCard linked key={plan.id} plan={plan} />),
              ...nodes(orchestrations).map((proposal) => <ProposalCard linked key={proposal.id} proposal={proposal} />),
            ];
            const unlisted = [questions, plans, orchestrations].reduce((sum, { totalCount, edges }) => sum + totalCount - (edges?.length ?? 0), 0);
            if (cards.length + approvals.length === 0) {
              return <Card flush><EmptyState icon={CircleCheck} title="Nothing waits for you">Approvals, questions, plans, proposals and pipeline steps appear here.</EmptyState></Card>;
            }
            return <>{cards}{unlisted > 0 && <p className="muted">{plural(unlisted, "newer one")} will appear as you decide these.</p>}</>;
          }}
        </QueryState>
      </Section>
      <Notifications />
    </Page>
  );
}
