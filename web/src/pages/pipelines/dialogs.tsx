import { useState } from "react";
import { useNavigate } from "react-router";
import { graphql, toApiError, useAction, useWorkspace } from "../../api";
import { Button, CodeBlock, Confirm, Dialog, FormDialog, Notice, Textarea } from "../../ui";

const Start = graphql(`
  mutation PipelineStart($id: ID!, $input: JSON) { startPipeline(id: $id, input: $input) { id } }
`);
const Rotate = graphql(`
  mutation PipelineRotateSecret($id: ID!) { rotateWebhookSecret(id: $id) }
`);

export function StartDialog({ pipeline: { id, name }, input, onClose }: { pipeline: { id: string; name: string }; input?: unknown; onClose: () => void }) {
  const { paths } = useWorkspace();
  const navigate = useNavigate();
  const [text, setText] = useState(input === undefined ? "" : JSON.stringify(input, null, 2));
  const [invalid, setInvalid] = useState<{ message: string }>();
  const start = useAction(Start, { inline: true });

  async function submit() {
    let parsed: unknown;
    try {
      parsed = text.trim() ? JSON.parse(text) : {};
    } catch (thrown) {
      setInvalid({ message: `The input is not JSON: ${toApiError(thrown).message}` });
      return undefined;
    }
    setInvalid(undefined);
    const started = await start.run({ id, input: parsed });
    if (started) await navigate(paths.pipelineRun(started.startPipeline.id));
    return started;
  }

  return (
    <FormDialog title={`Start ${name}`} submitLabel="Start" error={invalid ?? start.error} onSubmit={submit} onClose={onClose}>
      <Textarea label="Input" mono rows={6} spellCheck={false} placeholder="{}" hint={<>JSON, which its expressions read as <code>input</code>.</>} value={text} onValue={setText} />
    </FormDialog>
  );
}

export function WebhookSecretDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const rotate = useAction(Rotate, { inline: true });
  const [secret, setSecret] = useState<string>();
  if (secret === undefined) {
    // It resolves to nothing, so that the dialog stays to show the secret.
    const submit = async () => setSecret((await rotate.run({ id }))?.rotateWebhookSecret);
    return <Confirm title="Make a new webhook secret?" submitLabel="Make a secret" error={rotate.error} onSubmit={submit} onClose={onClose}>Requests that are signed with an earlier one are refused from then on.</Confirm>;
  }
  return (
    <Dialog title="Webhook secret" onClose={onClose}>
      <div className="stack">
        <Notice tone="warning">Copy it now. It cannot be shown again.</Notice>
        <CodeBlock wrap code={secret} />
        <p className="muted">Sign each request with it, in the Standard Webhooks form.</p>
        <Button variant="primary" onClick={onClose}>Done</Button>
      </div>
    </Dialog>
  );
}
