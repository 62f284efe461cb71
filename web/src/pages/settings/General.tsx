import { Plus } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { graphql, useAction, useWorkspace } from "../../api";
import { paths } from "../../paths";
import { Button, Card, CopyButton, Form, FormDialog, Input, Opener, Section } from "../../ui";
import { CreateWorkspace } from "./creation";
import { ServerFacts } from "./ServerFacts";
import styles from "./Settings.module.css";

const Rename = graphql(`
  mutation SettingsRenameWorkspace($id: ID!, $name: String!) { updateWorkspace(id: $id, input: { name: $name }) { id } }
`);
const Delete = graphql(`
  mutation SettingsDeleteWorkspace($id: ID!) { deleteWorkspace(id: $id) }
`);

export function General() {
  const { workspaceID, name, can, serverOwner } = useWorkspace();
  const [typed, setTyped] = useState(name);
  const rename = useAction(Rename, { success: "The workspace is renamed." });
  return (
    <>
      <Section title="Workspace" actions={serverOwner && <Opener label="New workspace" icon={Plus}>{(close) => <NewWorkspace onClose={close} />}</Opener>}>
        <Card className="stack">
          <Form onSubmit={() => rename.run({ id: workspaceID, name: typed })}>
            <div className={styles.inline}>
              <Input label="Name" required maxLength={200} disabled={!can("ADMIN")} value={typed} onValue={setTyped} />
              {can("ADMIN") && <Button type="submit" pending={rename.pending}>Rename</Button>}
            </div>
          </Form>
          <div className="row small muted">Its id in the API is <code>{workspaceID}</code><CopyButton text={workspaceID} label="Copy the id" /></div>
        </Card>
      </Section>
      <ServerFacts />
      {can("OWNER") && (
        <Section
          title="Delete this workspace"
          description="Its runs stop, and its conversations, worktrees and settings are gone for good."
          actions={<Opener label="Delete workspace" variant="danger">{(close) => <DeleteWorkspace onClose={close} />}</Opener>}
        >
          {null}
        </Section>
      )}
    </>
  );
}

function NewWorkspace({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const create = useAction(CreateWorkspace, { inline: true });
  const navigate = useNavigate();
  async function submit() {
    const made = await create.run({ name });
    if (made) await navigate(paths(made.createWorkspace.id).home);
  }
  return (
    <FormDialog title="New workspace" submitLabel="Create" error={create.error} onSubmit={submit} onClose={onClose}>
      <Input label="Name" required maxLength={200} value={name} onValue={setName} />
    </FormDialog>
  );
}

function DeleteWorkspace({ onClose }: { onClose: () => void }) {
  const { workspaceID, name } = useWorkspace();
  const [typed, setTyped] = useState("");
  const [mistyped, setMistyped] = useState(false);
  const remove = useAction(Delete, { inline: true });
  async function submit() {
    setMistyped(typed !== name);
    // A fresh load, so that the start page cannot pick this workspace from a stale list.
    if (typed === name && (await remove.run({ id: workspaceID }))) location.assign("/");
  }
  return (
    <FormDialog danger title={`Delete ${name}?`} submitLabel="Delete" error={mistyped ? { message: "That is not its name." } : remove.error} onSubmit={submit} onClose={onClose}>
      <p className="muted">Work that was neither pushed nor fetched is lost. The repos' sources are untouched.</p>
      <Input label="Type its name to confirm" required autoComplete="off" value={typed} onValue={setTyped} />
    </FormDialog>
  );
}
