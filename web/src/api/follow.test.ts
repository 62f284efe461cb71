import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError } from "./errors";
import { resume, type Sink } from "./follow";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function start(after: number, onPruned?: () => Promise<number>) {
  const opened: number[] = [];
  const seen: (number | string)[] = [];
  let current: Sink<{ seq: number }>;
  const stop = resume<{ seq: number }>(
    {
      after,
      onPruned,
      open(from, sink) {
        opened.push(from);
        current = sink;
        return () => undefined;
      },
    },
    { next: ({ seq }) => seen.push(seq), error: ({ code }) => seen.push(code), complete: () => seen.push("complete") },
  );
  return {
    opened,
    seen,
    stop,
    send: (...numbers: number[]) => numbers.forEach((seq) => current.next({ seq })),
    async fail(code: string) {
      current.error(new ApiError("failed", code));
      await vi.runAllTimersAsync();
    },
  };
}

test.each(["UNREACHABLE", "UNAVAILABLE", "RATE_LIMITED"])("resumes from the last number after %s, and drops repeats", async (code) => {
  const stream = start(2);
  stream.send(3, 4);
  await stream.fail(code);
  await stream.fail(code);
  stream.send(4, 5);
  expect(stream.opened).toEqual([2, 4, 4]);
  expect(stream.seen).toEqual([3, 4, 5]);
});

test.each(["NOT_FOUND", "PRUNED"])("gives up on %s", async (code) => {
  const stream = start(0);
  await stream.fail(code);
  expect(stream.opened).toEqual([0]);
  expect(stream.seen).toEqual([code]);
});

test("skips what was pruned, unless that gets it no further", async () => {
  const stream = start(0, () => Promise.resolve(40));
  await stream.fail("PRUNED");
  await stream.fail("PRUNED");
  expect(stream.opened).toEqual([0, 40]);
  expect(stream.seen).toEqual(["PRUNED"]);
});

test("does not come back once stopped", async () => {
  const stream = start(0);
  const failing = stream.fail("UNAVAILABLE");
  stream.stop();
  await failing;
  expect(stream.opened).toEqual([0]);
});
