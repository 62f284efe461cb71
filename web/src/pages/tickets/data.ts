import { graphql, usePaged, useWorkspace } from "../../api";
import type { TicketWhereInput } from "../../gql/graphql";

graphql(`
  fragment TicketRow on Ticket {
    id title status createdAt
    assignee { id name }
    parent { id title }
  }
`);
const TicketsQuery = graphql(`
  query TicketRows($workspaceID: ID!, $where: TicketWhereInput!, $first: Int!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      tickets(first: $first, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {
        totalCount
        edges { node { ...TicketRow } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

/** The tickets that match, newest first and live. A null filter pauses it. */
export function useTickets(where: TicketWhereInput | null, first: number) {
  const { workspaceID } = useWorkspace();
  return usePaged(TicketsQuery, where && { workspaceID, where, first }, (data) => data.workspace?.tickets, ["TICKET_CHANGED"]);
}
