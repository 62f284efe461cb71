import type { WorkspaceEventType } from "../gql/graphql";

/** ANYTHING follows a mutation or a time without a connection. */
export type Change = WorkspaceEventType | "ANYTHING";

/** The events after which a list of runs may differ. A run that is queued has no event of its own. */
export const runChanges: readonly WorkspaceEventType[] = [
  "MESSAGE_RECEIVED",
  "AGENT_RUN_STARTED",
  "AGENT_RUN_COMPLETED",
  "APPROVAL_REQUESTED",
  "APPROVAL_DECIDED",
  "QUESTION_ASKED",
  "QUESTION_SETTLED",
  "CONVERSATION_CHANGED",
];

const listeners = new Set<(change: Change) => void>();

export function announce(change: Change): void {
  for (const listener of listeners) listener(change);
}

export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
