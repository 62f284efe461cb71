import { useState } from "react";
import { graphql, nodes, useAction, useLiveQuery, useWorkspace } from "../../api";
import { Fields, FormDialog, Input, namedOptions, orNone, Select, Textarea, useDraft, type Drafted } from "../../ui";
import { useAgents } from "../agents/choices";
import { TicketPicker, type Picked } from "./TicketPicker";

const SpacesQuery = graphql(`
  query TicketSpaces($workspaceID: ID!) {
    workspace(id: $workspaceID) { id spaces(first: 200, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { id name } } } }
  }
`);
const Create = graphql(`
  mutation TicketCreate($input: CreateTicketInput!) { createTicket(input: $input) { id } }
`);
const Update = graphql(`
  mutation TicketUpdate($id: ID!, $input: UpdateTicketInput!) { updateTicket(id: $id, input: $input) { id } }
`);

interface Draft {
  title: string;
  body: string;
  /** At most one. */
  parent: Picked[];
  blockers: Picked[];
}

function TicketFields({ bind, id }: { bind: Drafted<Draft>["bind"]; id?: string }) {
  return (
    <>
      <Input label="Title" required maxLength={200} {...bind("title")} />
      <Textarea label="Description" rows={6} hint="The rest of the task, in Markdown." {...bind("body")} />
      <Fields>
        <TicketPicker label="Part of" single except={id} {...bind("parent")} />
        <TicketPicker label="Blocked by" except={id} {...bind("blockers")} />
      </Fields>
    </>
  );
}

export function NewTicket({ parent, onClose }: { parent?: Picked; onClose: () => void }) {
  const { workspaceID } = useWorkspace();
  const { draft, bind } = useDraft<Draft>({ title: "", body: "", parent: parent ? [parent] : [], blockers: [] });
  const [assigneeID, setAssignee] = useState("");
  const [spaceID, setSpace] = useState("");
  const agents = useAgents() ?? [];
  const spaces = nodes(useLiveQuery(SpacesQuery, { workspaceID }).data?.workspace?.spaces);
  const create = useAction(Create, { inline: true, success: "The ticket is made." });
  const submit = () =>
    create.run({
      input: { workspaceID, title: draft.title, body: draft.body, parentID: draft.parent[0]?.id, blockerIDs: draft.blockers.map(({ id }) => id), assigneeID: assigneeID || null, spaceID: spaceID || null },
    });
  return (
    <FormDialog wide title="New ticket" submitLabel="Create" error={create.error} onSubmit={submit} onClose={onClose}>
      <TicketFields bind={bind} />
      <Fields>
        <Select label="Assign to" hint="It wakes once the blockers are done." options={orNone("Nobody yet", namedOptions(agents))} value={assigneeID} onValue={setAssignee} />
        <Select label="Space" hint="Whose repos, rules and checker apply." options={orNone(draft.parent[0] ? "Its parent's" : "A new one, with all repos", namedOptions(spaces))} value={spaceID} onValue={setSpace} />
      </Fields>
    </FormDialog>
  );
}

export function EditTicket({ id, present, onClose }: { id: string; present: Draft; onClose: () => void }) {
  const [before] = useState(present);
  const { draft, bind } = useDraft(before);
  const update = useAction(Update, { inline: true });
  // An agent may change the ticket meanwhile, so only what was edited is sent.
  const edited = <Key extends keyof Draft>(key: Key) => (draft[key] === before[key] ? undefined : draft[key]);
  const submit = () =>
    update.run({
      id,
      input: { title: edited("title"), body: edited("body"), blockerIDs: edited("blockers")?.map(({ id }) => id), parentID: edited("parent")?.[0]?.id, clearParent: edited("parent")?.length === 0 },
    });
  return (
    <FormDialog wide title="Edit the ticket" submitLabel="Save" error={update.error} onSubmit={submit} onClose={onClose}>
      <TicketFields bind={bind} id={id} />
    </FormDialog>
  );
}
