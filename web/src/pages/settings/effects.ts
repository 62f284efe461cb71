import type { Decision, Effect } from "../../gql/graphql";
import type { Tone } from "../../ui";

export const effectNames: Record<Effect, string> = {
  GIT_PUSH: "Pushing",
  GIT_COMMIT: "Committing",
  PR_CREATE: "Opening a pull request",
  PR_PUBLISH: "Publishing or merging a pull request",
  FILE_DELETE: "Deleting files",
  FILE_WRITE_OUTSIDE_WORKTREE: "Writing outside the worktree",
  NETWORK_EGRESS: "Reaching a host",
  SECRET_ACCESS: "Reading a credential file",
  PACKAGE_INSTALL: "Installing packages",
  PROCESS_SPAWN: "Running any command",
  WORKSPACE_MUTATION: "Changing facts, tickets or follow-ups",
};

export const decisions: Record<Decision, { label: string; tone: Tone }> = {
  ALLOW: { label: "Allow", tone: "success" },
  PROMPT: { label: "Ask a person", tone: "warning" },
  DENY: { label: "Deny", tone: "danger" },
};

export const decisionOptions = (Object.keys(decisions) as Decision[]).map((value) => ({ value, label: decisions[value].label }));

/** What a rule or a trial is about. */
export type Subject = Effect | "COMMAND";

export const subjectOptions: { value: Subject; label: string }[] = [
  { value: "COMMAND", label: "A command" },
  ...(Object.keys(effectNames) as Effect[]).map((value) => ({ value, label: effectNames[value] })),
];
