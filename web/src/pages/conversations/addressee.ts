import type { Adapter, Mode, RunStatus } from "../../gql/graphql";

interface Agent {
  id: string;
  name: string;
}

export interface Listeners {
  agents: Agent[];
  /** Who answers a message that mentions nobody. */
  byDefault: Agent | undefined;
  mode: Mode;
  /** Unfinished runs, without subagents. */
  runs: { agent: Agent; status: RunStatus; adapter: Adapter; mode: Mode; asking: boolean }[];
}

/** Close to the server's reading, which is the one that counts. */
function mentioned(text: string, agents: Agent[]): Agent[] {
  const prose = text.replace(/```[^]*?(```|$)|`[^`\n]*`/g, "\n").toLowerCase();
  const longestFirst = agents.toSorted((a, b) => b.name.length - a.name.length);
  const found = Array.from(prose.matchAll(/(?<![\p{L}\p{N}@/])@/gu), ({ index }) =>
    longestFirst.find(({ name }) => {
      const end = index + 1 + name.length;
      return prose.startsWith(name.toLowerCase(), index + 1) && !/^[-_./]?[\p{L}\p{N}]/u.test(prose.slice(end, end + 3));
    }),
  );
  return [...new Set(found.filter((agent) => agent !== undefined))];
}

/** Says what sending this text will do. */
export function describeSending(text: string, { agents, byDefault, mode, runs }: Listeners): string {
  const command = /^\s*(?:@\S+\s+)*\/([\w.:-]+)(?:\s|$)/.exec(text.slice(0, 1000))?.[1]?.toLowerCase();
  if (command === "todo" || command === "compact") return "Acts at once, and reaches no agent";

  const named = mentioned(text, agents);
  const addressees = named.length > 0 || !byDefault ? named : [byDefault];
  if (addressees.length === 0) return "Mention an agent with @, or nobody will answer";
  return addressees
    .map(({ id, name }) => {
      const own = runs.filter(({ agent }) => agent.id === id);
      const [run] = own;
      if (!run) return `To ${name}`;
      const steers = own.length === 1 && run.status === "RUNNING" && run.adapter !== "ACP" && run.mode === mode && !command;
      if (!steers) return `Waits for ${name}'s next run`;
      return run.asking ? `Answers ${name}'s question` : `Steers ${name}, who is running`;
    })
    .join(" · ");
}
