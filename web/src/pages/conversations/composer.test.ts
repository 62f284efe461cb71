import { expect, test } from "vitest";
import { describeSending, type Listeners } from "./addressee";
import { accept, commands, complete } from "./completion";
import { attemptOf } from "./draft";

const coder = { id: "1", name: "code" };
const reviewer = { id: "2", name: "Code Reviewer" };
const mentions = [coder, reviewer].map(({ name }) => ({ value: `@${name}`, detail: "" }));

test.each([
  ["ask @", ["@code", "@Code Reviewer"]],
  ["@rev", ["@Code Reviewer"]],
  ["@code r", ["@Code Reviewer"]],
  ["@code ", undefined],
  ["@code fix it", undefined],
  ["me@co", undefined],
  ["@code /pl", ["/plan"]],
  ["see /pl", undefined],
  ["/tmp/a", undefined],
])("%j completes to %j", (text, values) => {
  expect(complete(text, text.length, mentions, commands)?.suggestions.map(({ value }) => value)).toEqual(values);
});

test("a suggestion replaces the word at the caret", () => {
  expect(accept("ask @cod now", 7, 4, "@code")).toEqual({ text: "ask @code now", caret: 10 });
});

const running = { agent: coder, status: "RUNNING", adapter: "HARNESS", mode: "CHAT", asking: false } as const;

test.each<[string, Partial<Listeners["runs"][number]>, string]>([
  ["hello", {}, "Steers code, who is running"],
  ["`@Code Reviewer`", {}, "Steers code, who is running"],
  ["@code reviewer look", {}, "To Code Reviewer"],
  ["yes", { asking: true }, "Answers code's question"],
  ["/goal win", {}, "Waits for code's next run"],
  ["hello", { adapter: "ACP" }, "Waits for code's next run"],
  ["hello", { mode: "PLAN" }, "Waits for code's next run"],
  ["/TODO milk", {}, "Acts at once, and reaches no agent"],
])("%j to a run with %j: %s", (text, run, said) => {
  expect(describeSending(text, { agents: [coder, reviewer], byDefault: coder, mode: "CHAT", runs: [{ ...running, ...run }] })).toBe(said);
});

test("the same text keeps its key, and another gets a new one", () => {
  const attempt = attemptOf({ text: "one" });
  expect(attemptOf({ text: "one", attempt }).key).toBe(attempt.key);
  expect(attemptOf({ text: "two", attempt }).key).not.toBe(attempt.key);
});
