import { graphql, nodes, useApprovals, useLiveQuery, useWorkspace } from "../api";

const InboxCountQuery = graphql(`
  query ShellInboxCount($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      questions(first: 1, where: { status: PENDING }) { totalCount }
      plans(first: 1, where: { status: PROPOSED }) { totalCount }
      orchestrations(first: 1, where: { status: PROPOSED }) { totalCount }
      pipelineRuns(first: 100, where: { status: RUNNING }) { edges { node { id steps { id status } } } }
      notifications(first: 1, where: { readAtIsNil: true }) { totalCount }
    }
  }
`);

/** How many things wait for a person, and how many notifications are unread. */
export function useInboxCount(): { waiting: number; unread: number } {
  const { workspaceID } = useWorkspace();
  const approvals = useApprovals();
  const workspace = useLiveQuery(InboxCountQuery, { workspaceID }, [
    "AGENT_RUN_COMPLETED",
    "APPROVAL_REQUESTED",
    "QUESTION_ASKED",
    "QUESTION_SETTLED",
    "PLAN_SUBMITTED",
    "PLAN_DECIDED",
    "ORCHESTRATION_CHANGED",
    "GOAL_CHANGED",
    "BUDGET_THRESHOLD_CROSSED",
    "TICKET_CHANGED",
    "CHAIN_CUT",
    "PIPELINE_RUN_CHANGED",
    "STEP_CHANGED",
  ]).data?.workspace;
  if (!workspace) return { waiting: approvals.length, unread: 0 };

  const { questions, plans, orchestrations, pipelineRuns, notifications } = workspace;
  const steps = nodes(pipelineRuns).flatMap((run) => run.steps.filter(({ status }) => status === "WAITING"));
  return {
    waiting: approvals.length + questions.totalCount + plans.totalCount + orchestrations.totalCount + steps.length,
    unread: notifications.totalCount,
  };
}
