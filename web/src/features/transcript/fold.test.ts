import { expect, test } from "vitest";
import type { TranscriptEventFragment as RunEvent } from "../../gql/graphql";
import { Fold, maxPartialOutput } from "./fold";

type Unplaced<Event> = Event extends unknown ? Omit<Event, "runID" | "seq"> : never;
type Happening = Unplaced<RunEvent>;

const text = (text: string): Happening => ({ __typename: "TextEvent", text });
const thinking = (text: string): Happening => ({ __typename: "ThinkingEvent", text });
const call = (callID: string): Happening => ({ __typename: "ToolCallEvent", callID, name: "bash", arguments: {} });
const result = (callID: string, output: string, isPartial = false, isError = false): Happening => ({ __typename: "ToolResultEvent", callID, output, isPartial, isError });
const debug = (kind: string, message = ""): Happening => ({ __typename: "DebugEvent", kind, message });
const discard = (from: number, to: number): Happening => ({ __typename: "DebugEvent", kind: "attempt_abandoned", message: "", discard: { from, to } });
const usage = (costMicros: number, priced = true): Happening => ({ __typename: "UsageEvent", usage: { costMicros, priced } });
const done: Happening = { __typename: "DoneEvent" };

/** Numbers the steps of a conversation. With `pruned`, that many of them were events of the run "a". */
function conversation(pruned = 0) {
  const fold = new Fold(pruned);
  const seqs = new Map([["a", pruned]]);
  let seq = pruned;
  return {
    fold,
    run(runID: string, ...events: Happening[]) {
      for (const event of events) {
        const own = (seqs.get(runID) ?? 0) + 1;
        seqs.set(runID, own);
        fold.add({ seq: ++seq, event: { ...event, runID, seq: own } });
      }
    },
    say(text: string, agent?: string) {
      fold.add({ seq: ++seq, message: { id: `m${seq}`, createdAt: "", text, agent: agent ? { id: agent, name: agent } : null } });
    },
    shown: () =>
      fold.read().rows.flatMap((row) => {
        if (row.kind === "note") return [];
        return row.kind === "end" ? "end" : row.kind === "tool" ? `${row.state} ${row.output}` : `${row.kind} ${row.text}`;
      }),
  };
}

test("deltas join until something ends their stretch", () => {
  const c = conversation();
  c.run("a", thinking("Hm"), thinking("m"), text("One"), usage(1), debug("launch"), thinking(""), text(" two"), debug("steering"), text("Three"), debug("reminder"), text("Four"));
  expect(c.shown()).toEqual(["thinking Hmm", "text One two", "text Three", "text Four"]);
});

test("a final result replaces partial output, and nothing replaces it", () => {
  const c = conversation();
  c.run("a", call("x"), call("y"), result("x", "1", true), result("y", "a", true), result("x", "2", true));
  expect(c.shown()).toEqual(["running 12", "running a"]);
  c.run("a", result("x", "whole"), result("x", "late", true), result("y", "no", false, true), result("unknown", "?"));
  expect(c.shown()).toEqual(["done whole", "failed no"]);
});

test("partial output is bounded, and keeps its end", () => {
  const c = conversation();
  c.run("a", call("x"), result("x", "a".repeat(maxPartialOutput), true), result("x", "end", true));
  expect(c.shown()).toEqual([`running ${"a".repeat(maxPartialOutput - 3)}end`]);
});

test("a discard takes text and thinking that were shown, and the answer goes on where it was", () => {
  const c = conversation();
  c.run("a", text("Kept"), text(" lost"), thinking("lost"), text("lost"));
  c.run("b", text("Other"), text(" run"));
  expect(c.shown()).toHaveLength(4);
  c.run("a", discard(2, 4), text(" again"));
  expect(c.shown()).toEqual(["text Kept again", "text Other run"]);
});

test("a discard leaves tool calls", () => {
  const c = conversation();
  c.run("a", text("lost"), call("x"), discard(1, 2));
  expect(c.shown()).toEqual(["running "]);
});

test("a reply is not shown beside the attempts that streamed it", () => {
  const c = conversation();
  c.say("Go");
  c.run("a", text("First"), done);
  c.run("b", text("Second"));
  c.say("First\n\nSecond", "coder");
  c.run("b", done);
  expect(c.shown()).toEqual(["message Go", "text First", "end", "text Second", "end"]);
});

test("a reply stands in for text whose start was pruned", () => {
  const c = conversation(5);
  c.run("a", text("half"));
  c.say("First half", "coder");
  c.run("a", done);
  expect(c.shown()).toEqual(["message First half", "end"]);
  expect(c.fold.read()).toMatchObject({ pruned: true, firstMessageID: "m7" });
});

test("a subagent's rows are marked, and its calls are its own", () => {
  const c = conversation();
  c.run("a", call("x"), debug("subagent", "Started subagent b"));
  c.run("b", call("x"), result("x", "inner"), done);
  expect(c.shown()).toEqual(["running ", "done inner", "end"]);
  expect(c.fold.read().rows.map((row) => row.kind !== "message" && row.subagent)).toEqual([false, false, true, true]);
});

test("usage adds up, and one unpriced request marks the sum", () => {
  const c = conversation();
  c.run("a", usage(5), usage(0, false), usage(7));
  expect(c.fold.read().usage).toEqual({ costMicros: 12, priced: false });
});

test("a step that comes twice counts once", () => {
  const c = conversation();
  c.run("a", text("Once"));
  c.fold.add({ seq: 1, event: { __typename: "TextEvent", runID: "a", seq: 1, text: "Once" } });
  expect(c.shown()).toEqual(["text Once"]);
});

test("a long answer becomes rows with their own keys, of which only the last changes", () => {
  const c = conversation();
  const lines = Array.from({ length: 50_000 }, (_, i) => `Line ${i}\n\n`);
  c.run("a", ...lines.map(text));
  const before = c.fold.read().rows;
  c.run("a", text("More"));
  const after = c.fold.read().rows;
  expect(before.length).toBeGreaterThan(100);
  expect(before.slice(0, -1).every((row, index) => row === after[index])).toBe(true);
  expect(new Set(after.map(({ key }) => key)).size).toBe(after.length);
  expect(after.map((row) => (row.kind === "text" ? row.text : "")).join("")).toBe(`${lines.join("")}More`);
});
