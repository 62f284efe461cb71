import { CirclePause, CircleX, Clock, LoaderCircle, Moon, TriangleAlert, type LucideIcon } from "lucide-react";
import type { AgentStatus, PresenceState } from "../../gql/graphql";
import { Badge, humanize, type Tone } from "../../ui";

const looks: Record<PresenceState, [Tone, LucideIcon, detail: string]> = {
  IDLE: ["neutral", Moon, "It has no pending or running run."],
  QUEUED: ["neutral", Clock, "A run waits to start."],
  WORKING: ["info", LoaderCircle, "A run is under way."],
  WAITING: ["warning", CirclePause, "A run waits for a person or a budget."],
  STUCK: ["warning", TriangleAlert, "A run is looping or stalled."],
  FAILING: ["danger", CircleX, "Its last run failed within the past hour."],
};

export function Presence({ status, state }: { status: AgentStatus; state: PresenceState }) {
  if (status === "ARCHIVED") return <Badge>Archived</Badge>;
  const [tone, icon, detail] = looks[state];
  return (
    <>
      {status === "PAUSED" && <Badge tone="warning" title="A mark for people to act on. It still runs.">Paused</Badge>}
      <Badge tone={tone} icon={icon} spin={state === "WORKING"} title={detail}>{humanize(state)}</Badge>
    </>
  );
}
