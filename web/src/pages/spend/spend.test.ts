import { expect, test } from "vitest";
import { parseCents, typedDollars } from "./dollars";
import { daysOf, spanOf } from "./period";
import { stacksOf, ticksFor } from "./stacks";

test.each(
  Object.entries({ "": 0, "20": 2000, "$ 20.": 2000, "19.99": 1999, ".5": 50, "0.07": 7, "$1,200.50": 120_050, "1,200": 120_000, "1 200": 120_000, "12,50": 1250, "1.5k": 150_000, "20 USD": 2000, "5$": 500 }),
)("%j is %i cents", (text, cents) => {
  expect(parseCents(text)).toBe(cents);
  expect(parseCents(typedDollars(cents))).toBe(cents);
});

test.each(["$", ".", "k", "-5", "0.001", "0,001", "1.200", "1,20,0", "1e3", "ten", "1.2.3", "€5"])("%j is not an amount", (text) => {
  expect(parseCents(text)).toBeUndefined();
});

test("periods are in UTC, and include both ends", () => {
  const now = Date.parse("2028-03-01T00:30:00Z");
  expect(spanOf("", now)).toEqual({ from: "2028-03-01", to: "2028-03-01" });
  expect(spanOf("last-month", now)).toEqual({ from: "2028-02-01", to: "2028-02-29" });
  expect(daysOf(spanOf("7", now))).toEqual(["2028-02-24", "2028-02-25", "2028-02-26", "2028-02-27", "2028-02-28", "2028-02-29", "2028-03-01"]);
});

test("the axis ends at a round value that holds the tallest bar", () => {
  expect(ticksFor(0)).toEqual([0, 1]);
  expect(ticksFor(730)).toEqual([0, 200, 400, 600, 800]);
  expect(ticksFor(2000)).toEqual([0, 500, 1000, 1500, 2000]);
});

test("the smallest series are joined, and nothing is lost", () => {
  const amounts = Array.from({ length: 9 }, (_, i) => ({ day: "b", key: `k${i}`, label: `s${i + 1}`, value: i + 1 }));
  const { series, bars } = stacksOf(["a", "b"], amounts);
  expect(series).toEqual(["s9", "s8", "s7", "s6", "s5", "s4", "3 others"]);
  expect(bars.map(({ total }) => total)).toEqual([0, 45]);
  expect(bars[1]?.parts.at(-1)).toEqual({ series: 6, from: 39, value: 6 });
});
