import { Link } from "react-router";
import { useWorkspace } from "../../api";
import type { TicketWhereInput } from "../../gql/graphql";
import { LoadMore, QueryState, RelativeTime, Table } from "../../ui";
import { useTickets } from "./data";
import { TicketStatus } from "./status";

export function TicketList({ where, empty }: { where: TicketWhereInput; empty: string }) {
  const { paths } = useWorkspace();
  const tickets = useTickets(where, 20);
  return (
    <>
      <QueryState query={tickets} empty={<p className="muted">{empty}</p>}>
        {(rows) => (
          <Table
            label="Tickets"
            rows={rows}
            rowKey={({ id }) => id}
            columns={[
              { header: "Ticket", cell: ({ id, title }) => <Link to={paths.ticket(id)}>{title}</Link> },
              { header: "Status", cell: ({ status }) => <TicketStatus status={status} /> },
              { header: "Agent", cell: ({ assignee }) => assignee?.name },
              { header: "Made", numeric: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
            ]}
          />
        )}
      </QueryState>
      <LoadMore paged={tickets} />
    </>
  );
}
