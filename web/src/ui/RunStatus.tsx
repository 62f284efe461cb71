import { CircleCheck, CirclePause, CircleStop, CircleX, Clock, LoaderCircle, Repeat, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ErrorFamily, Run } from "../gql/graphql";
import { Badge, type Tone } from "./Badge";

type RunState = Pick<Run, "status" | "liveness" | "endReason" | "errorFamily"> & Partial<Pick<Run, "paused" | "checksPassed">>;

const failures: Record<ErrorFamily, [label: string, detail: string]> = {
  TRANSIENT_UPSTREAM: ["Provider failed", "The provider was down, overloaded or rate-limited."],
  SANDBOX_INFRASTRUCTURE: ["Could not start", "Its worktree or sandbox could not be made, or its program is missing."],
  BUDGET_EXCEEDED: ["Over budget", "A budget or its own cap refused a model request."],
  PROCESS_LOST: ["Lost", "Its program or its server stopped or died."],
  SILENT_RUN: ["Went silent", "Its program stayed silent past its limit."],
  UNKNOWN: ["Failed", "It ended in an error."],
};

/** What to tell a person of a run. COMPLETED only means that it ended cleanly, so that alone is no success. */
export function describeRun(run: RunState): { label: string; detail: string; tone: Tone; icon: LucideIcon } {
  const look = (tone: Tone, icon: LucideIcon, label: string, detail: string) => ({ tone, icon, label, detail });
  switch (run.status) {
    case "COMPLETED":
      if (run.liveness === "EMPTY") return look("warning", TriangleAlert, "Delivered nothing", "It ended with no output, or without what its mode requires.");
      if (run.checksPassed === false) return look("warning", TriangleAlert, "Checks failed", "It ended cleanly, but its work did not pass the checks.");
      if (run.liveness === "PRODUCTIVE") return look("success", CircleCheck, "Delivered", "It changed files, committed or delivered.");
      if (run.liveness === "COMPLETED") return look("success", CircleCheck, "Answered", "It answered, and changed nothing.");
      return look("neutral", CircleStop, "Ended", "It ended without an error.");
    case "ERROR":
      if (run.endReason === "STOPPED") return look("neutral", CircleStop, "Stopped", "A person stopped it.");
      return look("danger", CircleX, ...failures[run.errorFamily ?? (run.endReason === "LOST" ? "PROCESS_LOST" : "UNKNOWN")]);
    case "PENDING":
    case "RUNNING":
      if (run.paused) return look("warning", CirclePause, "Paused", "It is held until a person resumes it.");
      if (run.liveness === "BLOCKED") return look("warning", CirclePause, "Waiting", "It waits for a person, or for room in a budget.");
      if (run.status === "PENDING") return look("neutral", Clock, "Queued", "It has not started yet.");
      if (run.liveness === "LOOPING") return look("warning", Repeat, "Looping", "It keeps making the same call.");
      if (run.liveness === "STALLED") return look("warning", TriangleAlert, "Stalled", "Its program has gone quiet.");
      return look("info", LoaderCircle, "Running", "It is at work.");
  }
}

export function RunStatus({ run }: { run: RunState }) {
  const { label, detail, tone, icon } = describeRun(run);
  return <Badge tone={tone} icon={icon} spin={icon === LoaderCircle} title={detail}>{label}</Badge>;
}
