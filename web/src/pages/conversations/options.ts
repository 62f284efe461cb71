import type { Autonomy, Mode } from "../../gql/graphql";

export const modes: { value: Mode; label: string; hint: string }[] = [
  { value: "CHAT", label: "Chat", hint: "Agents can change files and run commands." },
  { value: "PLAN", label: "Plan", hint: "Agents only read, and submit a plan for you to approve." },
  { value: "REVIEW", label: "Review", hint: "Agents only read, and record findings and a verdict." },
  { value: "ORCHESTRATE", label: "Orchestrate", hint: "Agents only read, and propose roles, tickets and a budget." },
];

export const autonomies: { value: Autonomy; label: string; hint: string }[] = [
  { value: "PROPOSE_ONLY", label: "Propose only", hint: "Whatever would change something is denied." },
  { value: "ACT_WITH_APPROVAL", label: "Act with approval", hint: "You are asked where a rule says so, as before a push." },
  { value: "ACT_FREELY", label: "Act freely", hint: "Nobody is asked. Rules that deny still hold." },
];

export function hintOf<Value>(options: { value: Value; hint: string }[], value: Value): string | undefined {
  return options.find((option) => option.value === value)?.hint;
}

/** Its title, or else the start of its first message. */
export function titleOf(title: string | null | undefined, firstMessage: string | undefined): string {
  if (title) return title;
  const letters = Array.from(firstMessage?.trim().split("\n", 1)[0]?.slice(0, 400) ?? "New conversation");
  return letters.length > 100 ? `${letters.slice(0, 99).join("")}…` : letters.join("");
}
