import type { Adapter, AgentRole, AgentSettingsFragment as Agent, Effort, UpdateAgentInput } from "../../gql/graphql";
import { parseCents, typedDollars } from "../spend/dollars";

export const roles: Record<AgentRole, string> = { GENERAL: "General", LEAD: "Lead", CODER: "Coder", REVIEWER: "Reviewer", QA: "QA" };

type Text = "name" | "reportsToID" | "program" | "providerID" | "model" | "persona" | "systemPrompt" | "skills" | "fallbackModels" | "contextWindow" | "silence" | "policyID" | "monthly" | "perRun";

/** An agent's settings as a form holds them. `program` is an adapter, or `ACP:` and a program's name. */
export type Draft = Record<Text, string> & { role: AgentRole; effort: Effort | "" };

export function draftOf(agent?: Agent): Draft {
  return {
    name: agent?.name ?? "",
    reportsToID: agent?.reportsTo?.id ?? "",
    program: programOf(agent?.adapter ?? "HARNESS", agent?.acpAgent ?? "opencode"),
    providerID: agent?.provider?.id ?? "",
    model: agent?.model ?? "",
    persona: agent?.persona ?? "",
    systemPrompt: agent?.systemPrompt ?? "",
    skills: agent?.skills.join(", ") ?? "",
    fallbackModels: agent?.fallbackModels.join(", ") ?? "",
    contextWindow: String(agent?.contextWindow ?? ""),
    silence: String(agent?.silenceTimeoutMinutes ?? ""),
    policyID: agent?.budgetPolicy?.id ?? "",
    monthly: typedDollars(agent?.monthlyBudgetCents ?? 0),
    perRun: typedDollars(agent?.runBudgetCents ?? 0),
    role: agent?.role ?? "GENERAL",
    effort: agent?.effort ?? "",
  };
}

export function programOf(adapter: Adapter, name: string): string {
  return adapter === "ACP" ? `ACP:${name}` : adapter;
}

const list = (text: string) => text.split(",").map((item) => item.trim()).filter(Boolean);

/** What `createAgent` takes, less the workspace. */
export function settingsOf(draft: Draft) {
  const [adapter, acpAgent = null] = draft.program.split(":");
  return {
    name: draft.name.trim(),
    role: draft.role,
    reportsToID: draft.reportsToID || null,
    adapter: adapter as Adapter,
    acpAgent,
    providerID: draft.providerID || null,
    model: draft.model.trim(),
    effort: draft.effort || null,
    persona: draft.persona,
    systemPrompt: draft.systemPrompt,
    skills: list(draft.skills),
    fallbackModels: list(draft.fallbackModels),
    contextWindow: Number(draft.contextWindow),
    silenceTimeoutMinutes: Number(draft.silence) || null,
    budgetPolicyID: draft.policyID || null,
    monthlyBudgetCents: parseCents(draft.monthly),
    runBudgetCents: parseCents(draft.perRun),
  };
}

/** Only what was changed, so that saving does not undo what someone else changed meanwhile. */
export function changesOf(before: Draft, after: Draft): UpdateAgentInput {
  const was: Record<string, unknown> = settingsOf(before);
  const changed: UpdateAgentInput = Object.fromEntries(Object.entries(settingsOf(after)).filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(was[field])));
  return {
    ...changed,
    clearReportsTo: changed.reportsToID === null,
    clearProvider: changed.providerID === null,
    clearEffort: changed.effort === null,
    clearSilenceTimeout: changed.silenceTimeoutMinutes === null,
    clearBudgetPolicy: changed.budgetPolicyID === null,
  };
}
