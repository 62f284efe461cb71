import { useState } from "react";
import { graphql, useAction } from "../../api";
import type { TicketRowFragment as Ticket, TicketStatus } from "../../gql/graphql";
import { enumOptions, FormDialog, namedOptions, orNone, Select } from "../../ui";
import { useAgents } from "../agents/choices";
import { effects, movesFrom } from "./status";

const Move = graphql(`
  mutation TicketMove($id: ID!, $status: TicketStatus!) { updateTicket(id: $id, input: { status: $status }) { id } }
`);
const Assign = graphql(`
  mutation TicketAssign($id: ID!, $agentID: ID!) { assignTicket(id: $id, agentID: $agentID) { id } }
`);
const Unassign = graphql(`
  mutation TicketUnassign($id: ID!) { unassignTicket(id: $id) { id } }
`);

export function MoveDialog({ ticket, to, onClose }: { ticket: Ticket; to?: TicketStatus; onClose: () => void }) {
  const [moves] = useState(() => movesFrom(ticket.status));
  const [status, setStatus] = useState(to ?? moves[0] ?? "DONE");
  const move = useAction(Move, { inline: true });
  return (
    <FormDialog title={`Move ${ticket.title}`} submitLabel="Move" error={move.error} onSubmit={() => move.run({ id: ticket.id, status })} onClose={onClose}>
      <Select label="Status" hint={effects[status]} options={enumOptions(moves)} value={status} onValue={setStatus} />
    </FormDialog>
  );
}

export function AssignDialog({ ticket: { id, title, assignee }, onClose }: { ticket: Ticket; onClose: () => void }) {
  const agents = useAgents() ?? (assignee ? [assignee] : []);
  const [chosen, setChosen] = useState(assignee?.id ?? "");
  const agentID = agents.some((agent) => agent.id === chosen) ? chosen : "";
  const assign = useAction(Assign, { inline: true });
  const unassign = useAction(Unassign, { inline: true });
  const removing = assignee && !agentID;
  return (
    <FormDialog
      title={`Assign ${title}`}
      submitLabel={removing ? "Unassign" : "Assign"}
      error={(removing ? unassign : assign).error}
      onSubmit={() => (removing ? unassign.run({ id }) : assign.run({ id, agentID }))}
      onClose={onClose}
    >
      <Select
        label="Agent"
        required={!assignee}
        hint={removing ? "A run that is under way finishes, but completes nothing." : "It wakes once the blockers are done. A ticket that has ended is reopened."}
        options={orNone("Nobody", namedOptions(agents))}
        value={agentID}
        onValue={setChosen}
      />
    </FormDialog>
  );
}
