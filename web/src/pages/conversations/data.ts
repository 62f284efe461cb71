import { graphql } from "../../api";
import type { ConversationStateQuery } from "../../gql/graphql";

export const ConversationQuery = graphql(`
  query ConversationState($id: ID!) {
    conversation(id: $id) {
      id
      workspaceID
      createdAt
      title
      mode
      autonomy
      startRef
      ticketID
      pipelineRunID
      lastSeq
      prunedSeq
      takenOverAt
      takenOverBy { id name }
      worktreesReclaimedAt
      todos { text done }
      space { id agents { id name } }
      worktrees { id path branch repo { id name } }
      lastReply: messages(last: 1, where: { agentIDNotNil: true }) { edges { node { id agent { id name status } } } }
      lastRun: runs(last: 1, where: { spawnedByIDIsNil: true }) { edges { node { id } } }
      active: runs(first: 20, where: { statusIn: [PENDING, RUNNING], spawnedByIDIsNil: true }) {
        totalCount
        edges {
          node {
            id
            status
            liveness
            endReason
            errorFamily
            paused
            waitingFor
            adapter
            mode
            startedAt
            goalID
            agent { id name }
            totalUsage { costMicros priced }
            questions(first: 5, where: { status: PENDING }) { edges { node { ...QuestionCard } } }
          }
        }
      }
      goals(last: 20) {
        edges { node { id kind text status reason budgetCents tokenCap everySeconds agent { id name } usage { costMicros priced } } }
      }
    }
  }
`);

export type Conversation = NonNullable<ConversationStateQuery["conversation"]>;

export const SendMutation = graphql(`
  mutation ConversationSend($input: SendMessageInput!) {
    sendMessage(input: $input) { notice }
  }
`);

export const UpdateSpaceMutation = graphql(`
  mutation ConversationUpdateSpace($id: ID!, $input: UpdateSpaceInput!) {
    updateSpace(id: $id, input: $input) { id }
  }
`);

export const RosterQuery = graphql(`
  query ConversationRoster($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name role } } }
      repos(first: 100) { edges { node { id name } } }
      skills(first: 500) { edges { node { id name description } } }
    }
  }
`);
