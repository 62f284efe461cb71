import { useState } from "react";
import { graphql, nodes, useAction, useLiveQuery, useWorkspace } from "../../api";
import type { AgentRole, AgentSettingsFragment as Agent } from "../../gql/graphql";
import { Disclosure, enumOptions, Fields, FormDialog, Input, namedOptions, Notice, orNone, Select, Textarea, useDraft } from "../../ui";
import { adapterNames } from "../runs/words";
import { DollarInput } from "../spend/DollarInput";
import { useAgents } from "./choices";
import { changesOf, draftOf, programOf, roles, settingsOf } from "./draft";

graphql(`
  fragment AgentSettings on Agent {
    id name role adapter acpAgent model effort persona systemPrompt skills fallbackModels contextWindow silenceTimeoutMinutes monthlyBudgetCents runBudgetCents
    provider { id name }
    reportsTo { id name }
    budgetPolicy { id name }
  }
`);
const OffersQuery = graphql(`
  query AgentOffers($workspaceID: ID!) {
    providers(first: 200) { edges { node { id name kind } } }
    workspace(id: $workspaceID) {
      id
      budgetPolicies(first: 200) { edges { node { id name } } }
      skills(first: 12) { edges { node { id name } } }
    }
  }
`);
// Apart from the rest, because the server asks each program for its version.
const AdaptersQuery = graphql(`
  query AgentAdapters { adapters { adapter name installed problem providers } }
`);
const Create = graphql(`
  mutation AgentCreate($input: CreateAgentInput!) { createAgent(input: $input) { id } }
`);
const Update = graphql(`
  mutation AgentUpdate($id: ID!, $input: UpdateAgentInput!) { updateAgent(id: $id, input: $input) { id } }
`);

/** Keeps the present value among a select's options, even if it is not on offer. */
function including(value: string, label: string | undefined, options: { value: string; label: string }[]) {
  return !value || options.some((option) => option.value === value) ? options : [...options, { value, label: label ?? value }];
}

/** Edits the agent, or with none makes one. */
export function AgentDialog({ agent, onClose }: { agent?: Agent; onClose: () => void }) {
  const { workspaceID } = useWorkspace();
  const [before] = useState(() => draftOf(agent));
  const { draft, bind } = useDraft(before);
  const create = useAction(Create, { inline: true, success: "The agent is ready." });
  const update = useAction(Update, { inline: true, success: "Saved. Runs that have started keep the old settings." });
  const submit = () => (agent ? update.run({ id: agent.id, input: changesOf(before, draft) }) : create.run({ input: { workspaceID, ...settingsOf(draft) } }));

  const offers = useLiveQuery(OffersQuery, { workspaceID });
  const adapters = useLiveQuery(AdaptersQuery, {});
  const programs = (adapters.data?.adapters ?? []).map((info) => ({
    ...info,
    value: programOf(info.adapter, info.name),
    label: (info.adapter === "ACP" ? `${info.name} (ACP)` : adapterNames[info.adapter]) + (info.installed ? "" : ", not installed"),
  }));
  const program = programs.find(({ value }) => value === draft.program);
  const providers = nodes(offers.data?.providers);
  const usable = providers.filter(({ kind }) => program?.providers.includes(kind) ?? true);
  const provider = providers.find(({ id }) => id === draft.providerID);
  const managers = (useAgents() ?? []).filter(({ id }) => id !== agent?.id);
  const skills = nodes(offers.data?.workspace?.skills).map(({ name }) => name);
  const unloaded = offers.error ?? adapters.error;

  return (
    <FormDialog wide title={agent ? `Edit ${agent.name}` : "New agent"} submitLabel={agent ? "Save" : "Create"} error={create.error ?? update.error} onSubmit={submit} onClose={onClose}>
      {unloaded && <Notice tone="warning">Some choices could not be loaded: {unloaded.message}</Notice>}
      <Fields>
        <Input label="Name" required maxLength={64} hint="What follows the @ in a mention." {...bind("name")} />
        <Select label="Role" hint="Selects its built-in persona." options={Object.entries(roles).map(([value, label]) => ({ value: value as AgentRole, label }))} {...bind("role")} />
        <Select label="Reports to" options={orNone("Nobody", including(draft.reportsToID, agent?.reportsTo?.name, namedOptions(managers)))} {...bind("reportsToID")} />
      </Fields>
      <Fields>
        <Select label="Adapter" options={including(draft.program, agent?.acpAgent ?? adapterNames[agent?.adapter ?? "HARNESS"], programs)} {...bind("program")} />
        <Select
          label="Provider"
          options={orNone(program?.providers.length === 0 ? "Its own login" : "The oldest that fits", including(draft.providerID, provider?.name ?? agent?.provider?.name, namedOptions(usable)))}
          {...bind("providerID")}
        />
        <Input label="Model" mono maxLength={200} placeholder="The provider's default" {...bind("model")} />
      </Fields>
      {program?.problem && <Notice tone="warning">{program.problem}</Notice>}
      {provider && !usable.includes(provider) && <Notice tone="warning">This adapter cannot use the provider {provider.name}.</Notice>}
      <Textarea label="Instructions" rows={3} hint="They come before the persona in its system prompt." {...bind("systemPrompt")} />
      <Fields>
        <Select label="Budget policy" options={orNone("None", including(draft.policyID, agent?.budgetPolicy?.name, namedOptions(nodes(offers.data?.workspace?.budgetPolicies))))} {...bind("policyID")} />
        {!draft.policyID && <DollarInput label="Monthly ceiling" hint="It warns, and refuses nothing." {...bind("monthly")} />}
        <DollarInput label="Cap on one run" hint="Never exceeded. It needs a priced model." {...bind("perRun")} />
      </Fields>
      <Disclosure summary="Persona, skills and model options">
        <div className="stack">
          <Textarea label="Persona" rows={2} hint="Replaces the role's own." {...bind("persona")} />
          <Fields>
            <Input label="Skills" hint={`Names, with commas between.${skills.length > 0 ? ` The workspace's include ${skills.join(", ")}.` : ""}`} {...bind("skills")} />
            <Input label="Fallback models" mono hint="Tried in turn when the provider fails, with commas between." {...bind("fallbackModels")} />
          </Fields>
          <Fields>
            <Select label="Effort" options={orNone("The model's default", enumOptions(["NONE", "LOW", "MEDIUM", "HIGH"] as const))} {...bind("effort")} />
            <Input label="Context window, in tokens" type="number" min={4000} placeholder="From the catalogue" {...bind("contextWindow")} />
            {draft.program !== "HARNESS" && <Input label="Silence limit, in minutes" type="number" min={1} max={240} placeholder="The mode's" {...bind("silence")} />}
          </Fields>
        </div>
      </Disclosure>
    </FormDialog>
  );
}
