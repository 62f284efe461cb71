import { graphql, useAction, useLiveQuery, useWorkspace } from "../../api";
import type { SettingsPolicyQuery } from "../../gql/graphql";
import { Button, Card, Form, Input, Notice, QueryState, Section, Textarea, useDraft } from "../../ui";
import styles from "./Settings.module.css";
import { lines } from "./text";

const PolicyQuery = graphql(`
  query SettingsPolicy($workspaceID: ID!) { workspace(id: $workspaceID) { id allowedHosts approvalTimeoutSeconds unattendedApprovalSeconds } }
`);
const SetPolicy = graphql(`
  mutation SettingsSetPolicy($input: SetWorkspacePolicyInput!) { setWorkspacePolicy(input: $input) { id } }
`);

const day = 86_400;

export function Policy() {
  const { workspaceID } = useWorkspace();
  return (
    <Section title="Network and approvals">
      <QueryState query={useLiveQuery(PolicyQuery, { workspaceID })}>
        {/* The key renews the form when the stored values change, so that it never saves from a stale copy. */}
        {({ workspace }) => workspace && <PolicyForm key={JSON.stringify(workspace)} stored={workspace} />}
      </QueryState>
    </Section>
  );
}

function PolicyForm({ stored }: { stored: NonNullable<SettingsPolicyQuery["workspace"]> }) {
  const { workspaceID, can } = useWorkspace();
  const { draft, bind } = useDraft({ hosts: stored.allowedHosts.join("\n"), timeout: String(stored.approvalTimeoutSeconds), unattended: String(stored.unattendedApprovalSeconds) });
  const set = useAction(SetPolicy, { inline: true, success: "The policy is saved." });
  const disabled = !can("ADMIN");
  const submit = () =>
    set.run({ input: { workspaceID, allowedHosts: lines(draft.hosts), approvalTimeoutSeconds: Number(draft.timeout), unattendedApprovalSeconds: Number(draft.unattended) } });
  return (
    <Card>
      <Form onSubmit={submit}>
        <Textarea
          label="Allowed hosts"
          mono
          spellCheck={false}
          disabled={disabled}
          hint="One on a line, as example.com or *.example.com, with an optional port. A sandboxed agent reaches only these and the server's own list, so add your package registries."
          {...bind("hosts")}
        />
        <div className={styles.fields}>
          <Input label="Seconds to wait for an answer" type="number" required min={1} max={day} disabled={disabled} hint="After that, a request counts as denied." {...bind("timeout")} />
          <Input label="Seconds to wait with nobody connected" type="number" required min={0} max={day} disabled={disabled} hint="At 0 it is denied at once. A member's open console counts as connected." {...bind("unattended")} />
        </div>
        {set.error && <Notice tone="danger">{set.error.message}</Notice>}
        {!disabled && <div><Button type="submit" pending={set.pending}>Save policy</Button></div>}
      </Form>
    </Card>
  );
}
