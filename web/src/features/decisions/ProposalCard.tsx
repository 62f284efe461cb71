import { Network } from "lucide-react";
import { Link } from "react-router";
import { graphql, nodes, useAction, useLiveQuery, useWorkspace } from "../../api";
import type { ProposalCardFragment } from "../../gql/graphql";
import { formatMoney, plural } from "../../ui";
import { Prose } from "../transcript/Prose";
import { ConversationLink, DecisionCard, Outcome, YesNo } from "./DecisionCard";
import styles from "./Decisions.module.css";

graphql(`
  fragment ProposalCard on Orchestration {
    id
    goal
    status
    budgetCents
    roles { name agentID }
    proposedTickets { key title body role parent blockedBy }
    decidedBy { id name }
    pipelineRun { id }
    run { id agent { id name } }
    conversation { id title }
  }
`);

const AgentsQuery = graphql(`
  query DecisionProposalAgents($workspaceID: ID!, $ids: [ID!]!) {
    workspace(id: $workspaceID) { id agents(first: 20, where: { idIn: $ids }) { edges { node { id name } } } }
  }
`);

const ApproveMutation = graphql(`
  mutation DecisionApproveProposal($id: ID!) {
    approveOrchestration(id: $id) { id }
  }
`);

const RejectMutation = graphql(`
  mutation DecisionRejectProposal($id: ID!) {
    rejectOrchestration(id: $id) { id }
  }
`);

export function ProposalCard({ proposal, linked }: { proposal: ProposalCardFragment; linked?: boolean }) {
  const { workspaceID, paths } = useWorkspace();
  const { roles, proposedTickets: tickets } = proposal;
  const agents = nodes(useLiveQuery(AgentsQuery, { workspaceID, ids: roles.map(({ agentID }) => agentID) }).data?.workspace?.agents);
  const approve = useAction(ApproveMutation, { success: "Proposal approved. Its tickets are under way." });
  const reject = useAction(RejectMutation);

  const numberOf = (key: string) => tickets.findIndex((ticket) => ticket.key === key) + 1;
  function facts({ role, parent, blockedBy }: (typeof tickets)[number]) {
    const agent = agents.find(({ id }) => id === roles.find(({ name }) => name === role)?.agentID);
    return [agent ? `${agent.name} as ${role}` : role, parent && `part of ${numberOf(parent)}`, blockedBy.length > 0 && `after ${blockedBy.map(numberOf).join(", ")}`];
  }

  return (
    <DecisionCard
      icon={Network}
      title={`Proposal by ${proposal.run.agent.name}`}
      open={proposal.status === "PROPOSED"}
      aside={<>{linked && <ConversationLink conversation={proposal.conversation} />}<Outcome status={proposal.status} by={proposal.decidedBy} /></>}
      actions={<YesNo no="Reject" decide={(yes) => (yes ? approve : reject).run({ id: proposal.id })} />}
    >
      <Prose text={proposal.goal} />
      <ol className={styles.steps}>
        {tickets.map((ticket) => (
          <li key={ticket.key}>
            <strong>{ticket.title}</strong> <span className="small muted">{facts(ticket).filter(Boolean).join(" · ")}</span>
            {ticket.body && <div className="muted"><Prose text={ticket.body} /></div>}
          </li>
        ))}
      </ol>
      <p>
        {plural(tickets.length, "ticket")}, with a budget of <strong>{formatMoney(proposal.budgetCents * 10_000)}</strong>.{" "}
        {proposal.pipelineRun && <Link to={paths.pipelineRun(proposal.pipelineRun.id)}>Follow the work</Link>}
      </p>
    </DecisionCard>
  );
}
