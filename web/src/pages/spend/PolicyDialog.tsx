import { useState } from "react";
import { graphql, useAction, useWorkspace } from "../../api";
import type { Enforcement, PolicyFragment as Policy } from "../../gql/graphql";
import { Fields, FormDialog, Input, namedOptions, Select, useDraft } from "../../ui";
import { DollarInput } from "./DollarInput";
import { parseCents, typedDollars } from "./dollars";

const Create = graphql(`
  mutation PolicyCreate($input: CreateBudgetPolicyInput!) { createBudgetPolicy(input: $input) { id } }
`);
const Update = graphql(`
  mutation PolicyUpdate($id: ID!, $input: UpdateBudgetPolicyInput!) { updateBudgetPolicy(id: $id, input: $input) { id } }
`);
const LinkWorkspace = graphql(`
  mutation PolicyLinkWorkspace($id: ID!, $policyID: ID) { setWorkspaceBudget(workspaceID: $id, policyID: $policyID) { id } }
`);
const LinkAgent = graphql(`
  mutation PolicyLinkAgent($id: ID!, $policyID: ID, $clear: Boolean!) { updateAgent(id: $id, input: { budgetPolicyID: $policyID, clearBudgetPolicy: $clear }) { id } }
`);

const enforcements = [
  { value: "REACT", label: "Record an incident" },
  { value: "GATE", label: "Refuse requests" },
] as const;

const effects: Record<Enforcement, string> = {
  REACT: "Each linked agent is compared alone, after its runs. One that is over is marked as paused, but still runs.",
  GATE: "The linked agents share the ceiling. A request that could take them past it is refused, so their models need prices.",
};

export function PolicyDialog({ policy, onClose }: { policy?: Policy; onClose: () => void }) {
  const { workspaceID } = useWorkspace();
  const { draft, bind } = useDraft({ name: policy?.name ?? "", monthly: typedDollars(policy?.monthlyCents ?? 0), soft: String(policy?.softPercent ?? 80) });
  const [enforcement, setEnforcement] = useState<Enforcement>(policy?.enforcement ?? "REACT");
  const create = useAction(Create, { inline: true });
  const update = useAction(Update, { inline: true });

  async function submit() {
    const monthlyCents = parseCents(draft.monthly);
    if (monthlyCents === undefined) return undefined;
    const input = { name: draft.name, monthlyCents, softPercent: Number(draft.soft), enforcement };
    return policy ? update.run({ id: policy.id, input }) : create.run({ input: { workspaceID, ...input } });
  }

  return (
    <FormDialog title={policy ? `Edit ${policy.name}` : "New budget policy"} submitLabel={policy ? "Save" : "Create"} error={create.error ?? update.error} onSubmit={submit} onClose={onClose}>
      <Input label="Name" required maxLength={200} {...bind("name")} />
      <Fields>
        <DollarInput label="Monthly ceiling" {...bind("monthly")} />
        <Input label="Warn at, in percent" type="number" required min={1} max={100} {...bind("soft")} />
      </Fields>
      <Select label="At the ceiling" hint={effects[enforcement]} options={enforcements} value={enforcement} onValue={setEnforcement} />
    </FormDialog>
  );
}

/** Sets the policy of the workspace or of an agent, whichever has the id. */
export function useLink(options?: { inline: boolean }) {
  const { workspaceID } = useWorkspace();
  const workspace = useAction(LinkWorkspace, options);
  const agent = useAction(LinkAgent, options);
  return {
    error: workspace.error ?? agent.error,
    run: (id: string, policyID: string | null) => (id === workspaceID ? workspace.run({ id, policyID }) : agent.run({ id, policyID, clear: policyID === null })),
  };
}

export function LinkDialog({ policy, targets, onClose }: { policy: Policy; targets: { id: string; name: string; budgetPolicy?: { name: string } | null }[]; onClose: () => void }) {
  const [id, setID] = useState(targets[0]?.id ?? "");
  const link = useLink({ inline: true });
  const present = targets.find((target) => target.id === id)?.budgetPolicy;
  return (
    <FormDialog title={`Link ${policy.name}`} submitLabel="Link" error={link.error} onSubmit={() => link.run(id, policy.id)} onClose={onClose}>
      <Select label="Applies to" hint={`${present ? `This replaces the policy ${present.name}. ` : ""}What was spent this month counts.`} options={namedOptions(targets)} value={id} onValue={setID} />
    </FormDialog>
  );
}
