import { Ban, Circle, CircleCheck, CircleDot, CircleSlash, CircleX, Eye, type LucideIcon } from "lucide-react";
import type { TicketStatus as Status } from "../../gql/graphql";
import { Badge, humanize, type Tone } from "../../ui";

const statuses: readonly Status[] = ["OPEN", "BLOCKED", "IN_PROGRESS", "IN_REVIEW", "DONE", "FAILED", "CANCELLED"];

const looks: Record<Status, [Tone, LucideIcon]> = {
  OPEN: ["neutral", Circle],
  BLOCKED: ["warning", Ban],
  IN_PROGRESS: ["info", CircleDot],
  IN_REVIEW: ["accent", Eye],
  DONE: ["success", CircleCheck],
  FAILED: ["danger", CircleX],
  CANCELLED: ["neutral", CircleSlash],
};

export function TicketStatus({ status }: { status: Status }) {
  const [tone, icon] = looks[status];
  return <Badge tone={tone} icon={icon}>{humanize(status)}</Badge>;
}

/** The statuses that a person can ask for. The rest follow from assignment and blockers. */
export const effects: Partial<Record<Status, string>> = {
  OPEN: "Reopens it, and wakes nobody. Assign it to set an agent to work.",
  IN_REVIEW: "A run stores its result, and leaves completing it to a person.",
  DONE: "Ends it and stops its runs. The tickets that it blocks can start.",
  FAILED: "Ends it and stops its runs. It still blocks others.",
  CANCELLED: "Ends it and the open tickets below it, and stops their runs. It still blocks others.",
};

/** Where a person can move a ticket. Only one that has ended or is in review can be reopened. */
export function movesFrom(from: Status): Status[] {
  const working = from === "BLOCKED" || from === "IN_PROGRESS";
  return statuses.filter((to) => to in effects && to !== from && !(working && to === "OPEN"));
}
