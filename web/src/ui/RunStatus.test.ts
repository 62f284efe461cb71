import { expect, test } from "vitest";
import { describeRun } from "./RunStatus";

test.each<[Parameters<typeof describeRun>[0], string, string]>([
  [{ status: "COMPLETED", liveness: "EMPTY" }, "Delivered nothing", "warning"],
  [{ status: "COMPLETED", liveness: "EMPTY", errorFamily: "SILENT_RUN", checksPassed: true }, "Delivered nothing", "warning"],
  [{ status: "COMPLETED", liveness: "PRODUCTIVE", checksPassed: false }, "Checks failed", "warning"],
  [{ status: "COMPLETED", liveness: "PRODUCTIVE" }, "Delivered", "success"],
  [{ status: "COMPLETED", liveness: "COMPLETED" }, "Answered", "success"],
  [{ status: "RUNNING", liveness: "PRODUCTIVE" }, "Running", "info"],
  [{ status: "RUNNING", liveness: "BLOCKED" }, "Waiting", "warning"],
  [{ status: "ERROR", liveness: "FAILED", endReason: "STOPPED" }, "Stopped", "neutral"],
  [{ status: "ERROR", liveness: "FAILED", endReason: "FAILED", errorFamily: "BUDGET_EXCEEDED" }, "Over budget", "danger"],
])("%o reads as %s", (run, label, tone) => {
  expect(describeRun(run)).toMatchObject({ label, tone });
});
