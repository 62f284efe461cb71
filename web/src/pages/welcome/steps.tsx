import { useRef, useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { graphql, mutate, toApiError, useWorkspace } from "../../api";
import { paths as pathsOf } from "../../paths";
import { Button, Form, Input, Notice, Textarea, useDraft } from "../../ui";
import { CreateWorkspace, useNewProvider, useNewRepo } from "../settings/creation";
import { given } from "../settings/text";
import styles from "./Welcome.module.css";

const CreateAgent = graphql(`
  mutation WelcomeCreateAgent($input: CreateAgentInput!) { createAgent(input: $input) { id } }
`);
const CreateConversation = graphql(`
  mutation WelcomeCreateConversation($input: CreateConversationInput!) { createConversation(input: $input) { id } }
`);
const Send = graphql(`
  mutation WelcomeSend($input: SendMessageInput!) { sendMessage(input: $input) { notice } }
`);

interface StepProps {
  label: string;
  /** Truthy if the step is done. It stays pending from then on, so that it cannot be done twice before the next one opens. */
  submit: () => Promise<unknown>;
  error?: { message: string };
  other?: ReactNode;
  children: ReactNode;
}

function Step({ label, submit, error, other, children }: StepProps) {
  const [pending, setPending] = useState(false);
  const [thrown, setThrown] = useState<Error>();
  const problem = error ?? thrown;
  async function run() {
    setPending(true);
    setThrown(undefined);
    setPending(Boolean(await submit().catch((reason: unknown) => setThrown(toApiError(reason)))));
  }
  return (
    <Form onSubmit={run}>
      {children}
      {problem && <Notice tone="danger">{problem.message}</Notice>}
      <div className="row">
        <Button type="submit" variant="primary" pending={pending}>{label}</Button>
        {other}
      </div>
    </Form>
  );
}

export function WorkspaceStep() {
  const [name, setName] = useState("");
  const navigate = useNavigate();
  async function submit() {
    const { createWorkspace } = await mutate(CreateWorkspace, { name });
    await navigate(pathsOf(createWorkspace.id).home);
    return true;
  }
  return (
    <Step label="Create workspace" submit={submit}>
      <Input label="Workspace name" autoFocus required maxLength={200} hint="It holds a team's repos, agents and conversations." value={name} onValue={setName} />
    </Step>
  );
}

export function ProviderStep() {
  const { fields, submit, error } = useNewProvider({ named: false });
  return <Step label="Add provider" submit={submit} error={error}>{fields}</Step>;
}

export function RepoStep({ onSkip }: { onSkip: () => void }) {
  const { fields, submit, error } = useNewRepo(useWorkspace().workspaceID);
  return <Step label="Add repo" submit={submit} error={error} other={<Button variant="ghost" onClick={onSkip}>Skip for now</Button>}>{fields}</Step>;
}

export function MessageStep({ agent }: { agent?: { id: string; name: string } }) {
  const { workspaceID, paths } = useWorkspace();
  const { draft, bind } = useDraft({ name: "coder", model: "", text: "" });
  const navigate = useNavigate();
  // What an attempt has made, so that the next goes on from there.
  const made = useRef<{ agentID?: string; conversationID?: string }>({});

  async function submit() {
    const ids = made.current;
    const title = Array.from(draft.text.trim().replace(/\s+/g, " ")).slice(0, 80).join("");
    ids.agentID ??= agent?.id ?? (await mutate(CreateAgent, { input: { workspaceID, name: draft.name, model: given(draft.model) } })).createAgent.id;
    ids.conversationID ??= (await mutate(CreateConversation, { input: { workspaceID, title, agentIDs: [ids.agentID] } })).createConversation.id;
    await mutate(Send, { input: { conversationID: ids.conversationID, text: draft.text } });
    await navigate(paths.conversation(ids.conversationID));
    return true;
  }

  return (
    <Step label="Send" submit={submit}>
      <Textarea
        label="Message"
        autoFocus
        required
        placeholder="Explain how this repo is laid out, and how to run its tests."
        hint={`${agent?.name ?? "The agent"} can edit its worktree and run commands, and asks before it pushes. There is no cost cap until you set one under Spend.`}
        {...bind("text")}
      />
      {!agent && (
        <div className={styles.pair}>
          <Input label="Agent name" required maxLength={64} {...bind("name")} />
          <Input label="Model (optional)" mono placeholder="The provider's default" {...bind("model")} />
        </div>
      )}
    </Step>
  );
}
