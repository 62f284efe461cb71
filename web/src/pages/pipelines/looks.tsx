import { Bot, CircleCheck, CircleDashed, CirclePause, CircleSlash, CircleStop, CircleX, LoaderCircle, Terminal, Ticket, UserCheck, type LucideIcon } from "lucide-react";
import type { PipelineTriggerFragment, StepKind, StepStatus } from "../../gql/graphql";
import { Badge, humanize, type Tone } from "../../ui";

export const statusLooks: Record<StepStatus, { tone: Tone; icon: LucideIcon }> = {
  PENDING: { tone: "neutral", icon: CircleDashed },
  RUNNING: { tone: "info", icon: LoaderCircle },
  WAITING: { tone: "warning", icon: CirclePause },
  COMPLETED: { tone: "success", icon: CircleCheck },
  FAILED: { tone: "danger", icon: CircleX },
  SKIPPED: { tone: "neutral", icon: CircleSlash },
  CANCELLED: { tone: "neutral", icon: CircleStop },
};

export const kindIcons: Record<StepKind, LucideIcon> = { AGENT: Bot, SCRIPT: Terminal, APPROVAL: UserCheck, TICKET: Ticket };

/** A step's status, or a pipeline run's, whose values are among a step's. */
export function Status({ status }: { status: StepStatus }) {
  return <Badge {...statusLooks[status]} spin={status === "RUNNING"}>{humanize(status)}</Badge>;
}

export function describeTrigger({ kind, cron, timeZone, event }: PipelineTriggerFragment): string {
  if (cron) return `${cron} (${timeZone ?? "UTC"})`;
  return humanize(event ?? kind);
}
