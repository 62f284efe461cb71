import type { Adapter, KeySource, WakeReason } from "../../gql/graphql";
import { formatDuration } from "../../ui";

export const wakeReasons: Record<WakeReason, string> = {
  USER_MESSAGE: "Message",
  ASSIGNMENT: "Assignment",
  PIPELINE_STEP: "Pipeline step",
  CHILD_COMPLETED: "Child ticket ended",
  FOLLOW_UP: "Follow-up",
  RECOVERY: "Recovery",
};

export const adapterNames: Record<Adapter, string> = { HARNESS: "Built-in harness", CLAUDE_CODE: "Claude Code", ACP: "ACP" };

export const keySources: Record<KeySource, string> = {
  ADAPTER_ENVIRONMENT: "The server's --agent-env",
  CALLER: "Sent with the message",
  STORE: "Stored with the provider",
  SERVER_ENVIRONMENT: "The server's environment",
  OWN_LOGIN: "The program's own login, so usage is self-reported",
  NONE: "None needed",
};

/** How long something took, if it has started and ended. */
export function took({ startedAt, endedAt }: { startedAt?: string | null; endedAt?: string | null }): string | undefined {
  return startedAt && endedAt ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : undefined;
}

/** A run's `waitingFor` for a reader, to whom an id says nothing. */
export function withoutIDs(waitingFor: string): string {
  return waitingFor.replace(/run [\da-f-]{36},/, "another run,").replace("decide approval", "approve or deny").replace(/ [\da-f-]{36}/, "");
}
