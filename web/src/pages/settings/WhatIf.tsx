import { useState } from "react";
import { graphql, useLiveQuery, useWorkspace } from "../../api";
import type { WhatIfInput } from "../../gql/graphql";
import { Badge, Button, Card, Form, Input, Notice, Section, Select, useDraft } from "../../ui";
import { decisions, effectNames, subjectOptions, type Subject } from "./effects";
import styles from "./Settings.module.css";
import { given } from "./text";

export type Scopes = Record<"agents" | "spaces", { id: string; name: string }[]>;

const WhatIfQuery = graphql(`
  query SettingsWhatIf($input: WhatIfInput!) { whatIf(input: $input) { decision reason effects } }
`);

const options = (list: Scopes["agents"]) => [{ value: "", label: "Any" }, ...list.map(({ id, name }) => ({ value: id, label: name }))];

export function WhatIf({ scopes }: { scopes: Scopes }) {
  const { workspaceID } = useWorkspace();
  const { draft, bind } = useDraft<{ subject: Subject; command: string; agentID: string; spaceID: string }>({ subject: "COMMAND", command: "", agentID: "", spaceID: "" });
  const input: WhatIfInput = {
    workspaceID,
    agentID: given(draft.agentID),
    spaceID: given(draft.spaceID),
    ...(draft.subject === "COMMAND" ? { command: draft.command } : { effect: draft.subject }),
  };
  // A verdict is shown only beside the input that it is for.
  const [asked, setAsked] = useState<string>();
  const { data, error } = useLiveQuery(WhatIfQuery, asked === JSON.stringify(input) ? { input } : null);
  const verdict = error ? undefined : data?.whatIf;

  return (
    <Section title="What if" description="See what the rules say of an action. Nothing is run.">
      <Card>
        <Form onSubmit={() => setAsked(JSON.stringify(input))}>
          <div className={styles.inline}>
            <Select label="Action" options={subjectOptions} {...bind("subject")} />
            {draft.subject === "COMMAND" && <Input label="Command" required mono spellCheck={false} className={styles.long} placeholder="make && git push" {...bind("command")} />}
            <Select label="Agent" options={options(scopes.agents)} {...bind("agentID")} />
            <Select label="Space" options={options(scopes.spaces)} {...bind("spaceID")} />
            <Button type="submit">Test</Button>
          </div>
          {error && <Notice tone="danger">{error.message}</Notice>}
        </Form>
        <div role="status" aria-label="Verdict">
          {verdict && (
            <div className={styles.verdict}>
              <p><Badge tone={decisions[verdict.decision].tone}>{decisions[verdict.decision].label}</Badge> {verdict.reason}</p>
              {verdict.effects.length > 0 && <p className="small muted">Counts as: {verdict.effects.map((effect) => effectNames[effect].toLowerCase()).join("; ")}</p>}
            </div>
          )}
        </div>
      </Card>
    </Section>
  );
}
