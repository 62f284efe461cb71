import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { graphql, useAction } from "../../api";
import type { SettingsRepoFragment as Repo } from "../../gql/graphql";
import { Button, Card, FormDialog, IconButton, Input, Textarea } from "../../ui";
import styles from "./Settings.module.css";

const SetChecks = graphql(`
  mutation SettingsSetChecks($input: SetChecksInput!) { setChecks(input: $input) { id } }
`);

const maxChecks = 20;

export function ChecksDialog({ repo, onClose }: { repo: Repo; onClose: () => void }) {
  const [rows, setRows] = useState(repo.checks.map(({ name, command, timeoutSeconds }, key) => ({ key, name, command, seconds: String(timeoutSeconds) })));
  const [retries, setRetries] = useState(String(repo.checkRetries));
  const set = useAction(SetChecks, { inline: true });
  const bind = (row: (typeof rows)[number], field: "name" | "command" | "seconds") => ({
    value: row[field],
    onValue: (value: string) => setRows(rows.map((other) => (other === row ? { ...row, [field]: value } : other))),
  });
  const add = () => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, name: "", command: "", seconds: "600" }]);
  const submit = () =>
    set.run({ input: { repoID: repo.id, retries: Number(retries), checks: rows.map(({ name, command, seconds }) => ({ name, command, timeoutSeconds: Number(seconds) })) } });

  return (
    <FormDialog wide title={`Checks of ${repo.name}`} submitLabel="Save" error={set.error} onSubmit={submit} onClose={onClose}>
      <p className="muted">The server runs these in order after an agent has changed the repo. One passes if it exits with 0.</p>
      {rows.map((row, index) => (
        <Card key={row.key} className="stack" role="group" aria-label={`Check ${index + 1}`}>
          <div className={styles.inline}>
            <Input label="Name" autoFocus required placeholder="test" className={styles.long} {...bind(row, "name")} />
            <Input label="Time-out in seconds" required type="number" min={1} max={3600} {...bind(row, "seconds")} />
            <IconButton icon={Trash2} label={`Remove check ${index + 1}`} onClick={() => setRows(rows.filter((other) => other !== row))} />
          </div>
          <Textarea label="Command" required mono rows={2} spellCheck={false} placeholder="make test" {...bind(row, "command")} />
        </Card>
      ))}
      {rows.length < maxChecks && <div><Button icon={Plus} onClick={add}>Add a check</Button></div>}
      <Input label="Retries" required type="number" min={0} max={10} hint="How many times failures go back to the agent." value={retries} onValue={setRetries} />
    </FormDialog>
  );
}
