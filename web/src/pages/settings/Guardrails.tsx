import { Plus, ShieldCheck } from "lucide-react";
import { graphql, nodes, useAction, useLiveQuery, usePaged, useWorkspace } from "../../api";
import type { Decision, SettingsRuleFragment as Rule } from "../../gql/graphql";
import { Badge, Card, EmptyState, FormDialog, Input, LoadMore, Opener, QueryState, Remove, Section, Select, Table, useDraft } from "../../ui";
import { decisionOptions, decisions, effectNames, subjectOptions, type Subject } from "./effects";
import { Policy } from "./Policy";
import styles from "./Settings.module.css";
import { WhatIf, type Scopes } from "./WhatIf";

graphql(`
  fragment SettingsRule on Guardrail { id effect commandPrefix decision agent { id name } space { id name } }
`);
const RulesQuery = graphql(`
  query SettingsRules($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) { id guardrails(first: 100, after: $after) { edges { node { ...SettingsRule } } pageInfo { hasNextPage endCursor } } }
  }
`);
const ScopesQuery = graphql(`
  query SettingsScopes($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name } } }
      spaces(first: 200, orderBy: { field: CREATED_AT, direction: DESC }) { edges { node { id name } } }
    }
  }
`);
const SetRule = graphql(`
  mutation SettingsSetRule($input: SetGuardrailInput!) { setGuardrail(input: $input) { id } }
`);
const Delete = graphql(`
  mutation SettingsDeleteRule($id: ID!) { deleteGuardrail(id: $id) }
`);

const subjectOf = (rule: Rule) => (rule.effect ? effectNames[rule.effect] : (rule.commandPrefix ?? ""));

export function Guardrails() {
  const { workspaceID, can } = useWorkspace();
  const rules = usePaged(RulesQuery, { workspaceID }, (data) => data.workspace?.guardrails);
  const { data } = useLiveQuery(ScopesQuery, { workspaceID });
  const scopes = { agents: nodes(data?.workspace?.agents), spaces: nodes(data?.workspace?.spaces) };
  return (
    <>
      <Section
        title="Rules"
        description="A denial always holds. Otherwise a space's rule wins over an agent's, and an agent's over the workspace's. Running agents obey at once."
        actions={can("ADMIN") && <Opener label="Add rule" icon={Plus} variant="primary">{(close) => <NewRule scopes={scopes} onClose={close} />}</Opener>}
      >
        <QueryState
          query={rules}
          empty={<Card flush><EmptyState icon={ShieldCheck} title="Only the defaults apply">Pushes and pull requests ask a person, writing outside the worktree is denied, and the rest is allowed.</EmptyState></Card>}
        >
          {(rows) => <RuleTable rules={rows} />}
        </QueryState>
        <LoadMore paged={rules} />
      </Section>
      <WhatIf scopes={scopes} />
      <Policy />
    </>
  );
}

function RuleTable({ rules }: { rules: Rule[] }) {
  const { workspaceID, can } = useWorkspace();
  const set = useAction(SetRule, { success: "The rule is changed." });
  const change = ({ effect, commandPrefix, agent, space }: Rule, decision: Decision) =>
    void set.run({ input: { workspaceID, effect, commandPrefix, agentID: agent?.id, spaceID: space?.id, decision } });
  return (
    <Table
      label="Rules"
      rows={rules}
      rowKey={(rule) => rule.id}
      columns={[
        { header: "Action", cell: (rule) => (rule.effect ? subjectOf(rule) : <code>{rule.commandPrefix}</code>) },
        { header: "Applies to", cell: ({ agent, space }) => (agent ? `Agent ${agent.name}` : space ? `Space ${space.name}` : "The workspace") },
        {
          header: "Decision",
          cell: (rule) =>
            can("ADMIN") ? (
              <Select hideLabel className={styles.choice} label={`Decision for ${subjectOf(rule)}`} value={rule.decision} options={decisionOptions} onValue={(decision) => change(rule, decision)} />
            ) : (
              <Badge tone={decisions[rule.decision].tone}>{decisions[rule.decision].label}</Badge>
            ),
        },
        {
          header: "Actions",
          hideHeader: true,
          cell: (rule) => can("ADMIN") && <div className={styles.actions}><Remove name={`the rule for ${subjectOf(rule)}`} mutation={Delete} id={rule.id}>The other rules and the defaults then decide.</Remove></div>,
        },
      ]}
    />
  );
}

function NewRule({ scopes: { agents, spaces }, onClose }: { scopes: Scopes; onClose: () => void }) {
  const { workspaceID } = useWorkspace();
  const { draft, bind } = useDraft<{ subject: Subject; prefix: string; scope: string; decision: Decision }>({ subject: "COMMAND", prefix: "", scope: "", decision: "PROMPT" });
  const set = useAction(SetRule, { inline: true });
  const chosen = (list: Scopes["agents"]) => list.find(({ id }) => id === draft.scope)?.id;
  const subject = draft.subject === "COMMAND" ? { commandPrefix: draft.prefix } : { effect: draft.subject };
  const submit = () => set.run({ input: { workspaceID, ...subject, agentID: chosen(agents), spaceID: chosen(spaces), decision: draft.decision } });
  const scopeOptions = [
    { value: "", label: "The workspace" },
    ...agents.map(({ id, name }) => ({ value: id, label: `Agent ${name}` })),
    ...spaces.map(({ id, name }) => ({ value: id, label: `Space ${name}` })),
  ];
  return (
    <FormDialog title="Add a rule" submitLabel="Add" error={set.error} onSubmit={submit} onClose={onClose}>
      <Select label="Action" options={subjectOptions} {...bind("subject")} />
      {draft.subject === "COMMAND" && <Input label="Starts with" required mono maxLength={1024} placeholder="terraform apply" hint="A program and any of its first arguments, as whole words." {...bind("prefix")} />}
      <Select label="Applies to" options={scopeOptions} {...bind("scope")} />
      <Select label="Decision" options={decisionOptions} hint="It replaces a rule with the same action and scope." {...bind("decision")} />
    </FormDialog>
  );
}
