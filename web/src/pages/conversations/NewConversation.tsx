import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { graphql, nodes, useAction, useLiveQuery, useWorkspace } from "../../api";
import type { Autonomy, Mode } from "../../gql/graphql";
import { Checkbox, Field, FormDialog, Input, Notice, QueryState, Select } from "../../ui";
import styles from "./Conversations.module.css";
import { RosterQuery, SendMutation } from "./data";
import { attemptOf, draftName, saveDraft } from "./draft";
import { MessageBox } from "./MessageBox";
import { autonomies, hintOf, modes } from "./options";

const CreateMutation = graphql(`
  mutation ConversationCreate($input: CreateConversationInput!) {
    createConversation(input: $input) { id }
  }
`);

interface ChoicesProps {
  legend: string;
  options: { id: string; name: string }[];
  /** Undefined means all of them. */
  chosen: string[] | undefined;
  onChosen: (ids: string[]) => void;
}

function Choices({ legend, options, chosen, onChosen }: ChoicesProps) {
  const ids = chosen ?? options.map(({ id }) => id);
  return (
    <fieldset className={styles.choices}>
      <legend>{legend}</legend>
      {options.length === 0 && <span className="muted">None yet</span>}
      {options.map(({ id, name }) => (
        <Checkbox key={id} label={name} checked={ids.includes(id)} onValue={(on) => onChosen(on ? [...ids, id] : ids.filter((other) => other !== id))} />
      ))}
    </fieldset>
  );
}

export function NewConversation({ onClose }: { onClose: () => void }) {
  const { workspaceID, viewer, paths } = useWorkspace();
  const navigate = useNavigate();
  const roster = useLiveQuery(RosterQuery, { workspaceID });
  const create = useAction(CreateMutation, { inline: true });
  const send = useAction(SendMutation);
  const [text, setText] = useState("");
  const [title, setTitle] = useState("");
  const [startRef, setStartRef] = useState("");
  const [agentIDs, setAgentIDs] = useState<string[]>();
  const [repoIDs, setRepoIDs] = useState<string[]>();
  const [mode, setMode] = useState<Mode>("CHAT");
  const [autonomy, setAutonomy] = useState<Autonomy>("ACT_WITH_APPROVAL");

  async function start() {
    // Enter in the message submits even while the button is busy.
    if (create.pending || send.pending) return false;
    const created = await create.run({ input: { workspaceID, agentIDs, repoIDs, mode, autonomy, title: title.trim() || null, startRef: startRef.trim() || null } });
    if (!created) return false;
    const conversationID = created.createConversation.id;
    if (text.trim() !== "") {
      const attempt = attemptOf({ text });
      const sent = await send.run({ input: { conversationID, text, idempotencyKey: attempt.key } });
      // The conversation exists by now, so a message that failed waits in its composer.
      if (!sent) saveDraft(draftName(viewer.id, conversationID), { text, attempt });
    }
    await navigate(paths.conversation(conversationID));
    return true;
  }

  return (
    <FormDialog wide title="New conversation" submitLabel="Start" error={create.error} onSubmit={start} onClose={onClose}>
      <Field label="First message">
        {(control) => <MessageBox {...control} placeholder="What should be done? @ mentions an agent, and / starts a command." value={text} onValue={setText} />}
      </Field>
      <QueryState query={roster}>
        {({ workspace }) => (
          <>
            {nodes(workspace?.agents).length === 0 && <Notice tone="warning"><p>Nobody can answer until an admin <Link to={paths.agents}>adds an agent</Link>.</p></Notice>}
            <div className={styles.pair}>
              <Choices legend="Agents" options={nodes(workspace?.agents)} chosen={agentIDs} onChosen={setAgentIDs} />
              <Choices legend="Repos" options={nodes(workspace?.repos)} chosen={repoIDs} onChosen={setRepoIDs} />
            </div>
          </>
        )}
      </QueryState>
      <div className={styles.pair}>
        <Select label="Mode" hint={hintOf(modes, mode)} options={modes} value={mode} onValue={setMode} />
        <Select label="Autonomy" hint={hintOf(autonomies, autonomy)} options={autonomies} value={autonomy} onValue={setAutonomy} />
        <Input label="Title" placeholder="Optional" maxLength={200} value={title} onValue={setTitle} />
        <Input label="Start from" placeholder="The default branch" hint="A branch, tag or commit." value={startRef} onValue={setStartRef} />
      </div>
    </FormDialog>
  );
}
