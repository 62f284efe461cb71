import { Link2, Pencil, Plus, Unlink, Wallet } from "lucide-react";
import { graphql, nodes, useLiveQuery, useWorkspace } from "../../api";
import type { BudgetsQuery as Data, PolicyFragment as Policy } from "../../gql/graphql";
import { EmptyState, formatMoney, IconButton, Opener, Panel, QueryState, Remove, Section } from "../../ui";
import { formatCents } from "./dollars";
import { Meter } from "./Meter";
import { LinkDialog, PolicyDialog, useLink } from "./PolicyDialog";
import styles from "./Spend.module.css";

graphql(`
  fragment Policy on BudgetPolicy { id name monthlyCents softPercent enforcement monthToDateMicros reservedMicros }
`);
const BudgetsQuery = graphql(`
  query Budgets($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id monthToDateMicros
      budgetPolicy { id name }
      budgetPolicies(first: 1000) { edges { node { ...Policy } } }
      agents(first: 1000, where: { statusNEQ: ARCHIVED }) { edges { node { id name monthlyBudgetCents monthToDateMicros budgetPolicy { id name } } } }
    }
  }
`);
const Delete = graphql(`
  mutation PolicyDelete($id: ID!) { deleteBudgetPolicy(id: $id) }
`);

type Workspace = NonNullable<Data["workspace"]>;

export function Budgets() {
  const { workspaceID, can } = useWorkspace();
  const result = useLiveQuery(BudgetsQuery, { workspaceID }, ["AGENT_RUN_COMPLETED", "BUDGET_THRESHOLD_CROSSED"]);
  return (
    <Section
      title="This month's budgets"
      description="Usage of a model with no price counts for nothing here."
      actions={can("ADMIN") && <Opener label="New policy" icon={Plus} variant="primary">{(close) => <PolicyDialog onClose={close} />}</Opener>}
    >
      <QueryState query={result}>{({ workspace }) => workspace && <Policies workspace={workspace} />}</QueryState>
    </Section>
  );
}

function Policies({ workspace }: { workspace: Workspace }) {
  const policies = nodes(workspace.budgetPolicies);
  const own = nodes(workspace.agents).filter((agent) => !agent.budgetPolicy && agent.monthlyBudgetCents > 0);
  if (policies.length + own.length === 0) return <EmptyState icon={Wallet} title="No budgets yet">A policy sets a monthly ceiling on some agents, or on the whole workspace.</EmptyState>;
  return (
    <div className={styles.policies}>
      {policies.map((policy) => <PolicyCard key={policy.id} policy={policy} workspace={workspace} />)}
      {own.length > 0 && (
        <Panel title="Agents' own ceilings">
          <p className="small muted">These are set on each agent. They record incidents, and refuse nothing.</p>
          {own.map((agent) => <div key={agent.id}><Meter label={agent.name} spentMicros={agent.monthToDateMicros} ceilingCents={agent.monthlyBudgetCents} /></div>)}
        </Panel>
      )}
    </div>
  );
}

function PolicyCard({ policy, workspace }: { policy: Policy; workspace: Workspace }) {
  const { can } = useWorkspace();
  const link = useLink();
  const gate = policy.enforcement === "GATE";
  const limits = { ceilingCents: policy.monthlyCents, softPercent: policy.softPercent };
  const targets = [{ ...workspace, name: "The whole workspace" }, ...nodes(workspace.agents)];
  const linked = targets.filter(({ budgetPolicy }) => budgetPolicy?.id === policy.id);
  const free = targets.filter((target) => !linked.includes(target));
  // A gate pools its agents' spend. Any other policy holds each of them to the ceiling alone.
  const pooled = gate && linked.length > 0 && linked[0]?.id !== workspace.id;

  const actions = (
    <>
      {free.length > 0 && <Opener only={Link2} label={`Link ${policy.name}`}>{(close) => <LinkDialog policy={policy} targets={free} onClose={close} />}</Opener>}
      <Opener only={Pencil} label={`Edit ${policy.name}`}>{(close) => <PolicyDialog policy={policy} onClose={close} />}</Opener>
      <Remove name={policy.name} mutation={Delete} id={policy.id}>Its incidents stay. This is refused while it is linked.</Remove>
    </>
  );
  return (
    <Panel title={policy.name} action={can("ADMIN") && actions}>
      <p className="small muted">
        {policy.monthlyCents === 0 ? "No limit." : `${formatCents(policy.monthlyCents)} a month. It warns at ${policy.softPercent}%, and ${gate ? "refuses a request that could pass the ceiling" : "refuses nothing"}.`}
        {policy.reservedMicros > 0 && ` ${formatMoney(policy.reservedMicros)} is held for requests under way.`}
      </p>
      {linked.length === 0 && <p>It has no effect until it is linked to the workspace or an agent.</p>}
      {pooled && <div><Meter label="Together" spentMicros={policy.monthToDateMicros} {...limits} /></div>}
      {linked.map(({ id, name, monthToDateMicros }) => (
        <div key={id} className={styles.linked}>
          {pooled ? (
            <><span className="grow truncate">{name}</span><span className="small muted numeric">{formatMoney(monthToDateMicros)}</span></>
          ) : (
            <Meter label={name} spentMicros={monthToDateMicros} {...limits} />
          )}
          {can("ADMIN") && <IconButton small icon={Unlink} label={`Unlink ${name}`} onClick={() => void link.run(id, null)} />}
        </div>
      ))}
    </Panel>
  );
}
