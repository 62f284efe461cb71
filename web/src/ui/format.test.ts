import { expect, test } from "vitest";
import { formatCost, formatDuration } from "./format";

test.each([
  [0, true, "$0.00"],
  [3, true, "$0.000003"],
  [1_234_560_000, true, "$1,234.56"],
  [0, false, "Unpriced"],
  [250_000, false, "$0.25 + unpriced"],
])("%i micro-dollars, priced %s, is %s", (costMicros, priced, text) => {
  expect(formatCost({ costMicros, priced })).toBe(text);
});

test("durations keep their two largest units", () => {
  expect([-5, 999, 59_999, 61_000, 3_660_000, 90_000_000].map(formatDuration)).toEqual(["0ms", "999ms", "59s", "1m 1s", "1h 1m", "1d 1h"]);
});
