import { Hand } from "lucide-react";
import { useState } from "react";
import { graphql, nodes, useAction, useWorkspace } from "../../api";
import { Button, CopyButton, FormDialog, Notice, Textarea } from "../../ui";
import styles from "./Conversation.module.css";
import type { Conversation } from "./data";

const TakeOverMutation = graphql(`
  mutation ConversationTakeOver($id: ID!) {
    takeOver(conversationID: $id) { id }
  }
`);

const HandBackMutation = graphql(`
  mutation ConversationHandBack($id: ID!, $note: String) {
    handBack(conversationID: $id, note: $note) { id }
  }
`);

export function TakeOverButton({ conversation: { id } }: { conversation: Conversation }) {
  const takeOver = useAction(TakeOverMutation);
  return (
    <Button small variant="ghost" icon={Hand} title="Hold the agents, and edit the worktree yourself" pending={takeOver.pending} onClick={() => void takeOver.run({ id })}>
      <span className={styles.wideOnly}>Take over</span>
    </Button>
  );
}

export function Path({ path }: { path: string }) {
  return (
    <div className={styles.path}>
      <span className="grow mono" title={path}>{path}</span>
      <CopyButton text={path} label="Copy the path" />
    </div>
  );
}

export function TakenOver({ conversation }: { conversation: Conversation }) {
  const { can, viewer } = useWorkspace();
  const handBack = useAction(HandBackMutation, { inline: true });
  const [handing, setHanding] = useState(false);
  const [note, setNote] = useState("");
  const { id, takenOverBy, worktrees } = conversation;
  const stillWorking = nodes(conversation.active).some(({ status, waitingFor }) => status === "RUNNING" && !waitingFor?.includes("hand"));

  return (
    <Notice tone="warning" action={can("MEMBER") && <Button small onClick={() => setHanding(true)}>Hand back</Button>}>
      <strong>{takenOverBy?.id === viewer.id ? "You have" : `${takenOverBy?.name ?? "Someone"} has`} taken over.</strong>{" "}
      {stillWorking ? "An agent is finishing its turn, so wait before you edit." : "Agents wait while you edit, on the server:"}
      {worktrees.map(({ id, path }) => <Path key={id} path={path} />)}
      {handing && (
        <FormDialog title="Hand back" submitLabel="Hand back" error={handBack.error} onSubmit={() => handBack.run({ id, note: note.trim() || null })} onClose={() => setHanding(false)}>
          <Textarea label="Note" hint="Optional. The agents are also told which files changed." value={note} onValue={setNote} />
        </FormDialog>
      )}
    </Notice>
  );
}
