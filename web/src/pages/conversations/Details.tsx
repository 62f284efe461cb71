import { GitBranch, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { graphql, useAction, useWorkspace } from "../../api";
import { Button, Checkbox, Confirm, FormDialog, Input, KeyValue, RelativeTime, Section, Select } from "../../ui";
import styles from "./Conversation.module.css";
import { UpdateSpaceMutation, type Conversation } from "./data";
import { Goals } from "./Goals";
import { autonomies, hintOf } from "./options";
import { Path } from "./TakeOver";
import { Todos } from "./Todos";

const RenameMutation = graphql(`
  mutation ConversationRename($id: ID!, $title: String!) {
    updateConversation(id: $id, input: { title: $title }) { id }
  }
`);

const DeleteMutation = graphql(`
  mutation ConversationDelete($id: ID!) {
    deleteConversation(id: $id)
  }
`);

export function Details({ conversation, notes, onNotes }: { conversation: Conversation; notes: boolean; onNotes: (shown: boolean) => void }) {
  const { can, paths } = useWorkspace();
  const updateSpace = useAction(UpdateSpaceMutation);
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const { space, autonomy, worktrees, ticketID, pipelineRunID } = conversation;

  return (
    <aside className={styles.details} aria-label="Details">
      <Goals conversation={conversation} />
      <Todos conversation={conversation} />
      {worktrees.length > 0 && (
        <Section title="Worktrees" description={conversation.worktreesReclaimedAt && "Retention has removed them. The next run rebuilds them."}>
          {worktrees.map(({ id, repo, branch, path }) => (
            <div key={id}>
              <p>{repo.name}</p>
              <p className={styles.branch} title={branch}><GitBranch aria-hidden /><span className="truncate">{branch}</span></p>
              <Path path={path} />
            </div>
          ))}
        </Section>
      )}
      <Section title="About">
        <KeyValue
          facts={{
            Agents: space.agents.map(({ name }) => name).join(", "),
            Started: <RelativeTime time={conversation.createdAt} />,
            From: conversation.startRef,
            Ticket: ticketID && <Link to={paths.ticket(ticketID)}>Open the ticket</Link>,
            Pipeline: pipelineRunID && <Link to={paths.pipelineRun(pipelineRunID)}>Open its run</Link>,
          }}
        />
        <Select
          label="Autonomy"
          hint={`${hintOf(autonomies, autonomy) ?? ""} It holds for every conversation of this space.`}
          disabled={!can("MEMBER")}
          options={autonomies}
          value={autonomy}
          onValue={(next) => void updateSpace.run({ id: space.id, input: { autonomy: next } })}
        />
        <Checkbox label="Show debug notes" checked={notes} onValue={onNotes} />
        <div className="row">
          {can("MEMBER") && <Button small icon={Pencil} onClick={() => setDialog("rename")}>Rename</Button>}
          {can("ADMIN") && <Button small icon={Trash2} onClick={() => setDialog("delete")}>Delete</Button>}
        </div>
      </Section>
      {dialog === "rename" && <Rename conversation={conversation} onClose={() => setDialog(undefined)} />}
      {dialog === "delete" && <Delete conversation={conversation} onClose={() => setDialog(undefined)} />}
    </aside>
  );
}

interface DialogProps {
  conversation: Conversation;
  onClose: () => void;
}

function Rename({ conversation, onClose }: DialogProps) {
  const rename = useAction(RenameMutation, { inline: true });
  const [title, setTitle] = useState(conversation.title ?? "");
  return (
    <FormDialog title="Rename the conversation" submitLabel="Rename" error={rename.error} onSubmit={() => rename.run({ id: conversation.id, title: title.trim() })} onClose={onClose}>
      <Input label="Title" hint="With none, its first message names it." maxLength={200} value={title} onValue={setTitle} />
    </FormDialog>
  );
}

function Delete({ conversation: { id }, onClose }: DialogProps) {
  const { paths } = useWorkspace();
  const navigate = useNavigate();
  const remove = useAction(DeleteMutation, { inline: true, success: "The conversation is deleted." });
  async function submit() {
    if (await remove.run({ id })) await navigate(paths.conversations, { replace: true });
  }
  return (
    <Confirm title="Delete this conversation?" submitLabel="Delete" error={remove.error} onSubmit={submit} onClose={onClose}>
      Its runs are stopped. Its messages, worktrees and checkpoints are deleted for good, with any work that was not pushed or fetched.
    </Confirm>
  );
}
