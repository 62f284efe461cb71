import { expect, test } from "vitest";
import { box, layOut } from "./layout";
import { nest } from "./nest";

function draw(graph: Record<string, string[]>) {
  const layout = layOut(Object.entries(graph).map(([key, needs]) => ({ key, needs })));
  return { ...layout, at: (key: string) => layout.places.get(key) ?? expect.unreachable(`${key} has no place`) };
}

test("a step is to the right of all that it needs, whatever order they are given in", () => {
  const { at, edges } = draw({ ship: ["test", "lint"], test: ["build"], lint: ["build"], build: [] });
  expect(edges).toHaveLength(4);
  for (const { from, to } of edges) expect(at(to).x).toBeGreaterThan(at(from).x + box.width);
  expect(at("test").x).toBe(at("lint").x);
  expect(Math.abs(at("test").y - at("lint").y)).toBeGreaterThan(box.height);
  expect(at("ship").y).toBe(at("build").y);
});

test("an edge that skips layers goes around their boxes, inside the drawing", () => {
  const { at, edges, width, height } = draw({ a: [], b: ["a"], c: ["b"], d: ["a", "c"] });
  const points = edges.find(({ from, to }) => from === "a" && to === "d")?.points ?? [];
  for (const key of ["b", "c"]) {
    const passing = points.filter(({ x }) => x >= at(key).x && x <= at(key).x + box.width);
    expect(passing.map(({ y }) => y < at(key).y || y > at(key).y + box.height)).toEqual([true, true]);
  }
  expect(points.filter(({ x, y }) => x < 0 || x > width || y < 0 || y > height)).toEqual([]);
});

test("chains that are given crossed are drawn apart", () => {
  const { at } = draw({ a: [], b: [], afterB: ["b"], afterA: ["a"] });
  expect([at("afterA").y, at("afterB").y]).toEqual([at("a").y, at("b").y]);
});

test("nothing, an unknown need and a cycle can all be drawn", () => {
  expect(draw({})).toMatchObject({ width: 0, height: 0 });
  expect(draw({ a: ["gone"] })).toMatchObject({ ...box, edges: [] });
  expect(draw({ a: ["b"], b: ["a"] }).edges).toHaveLength(1);
});

test("a tree keeps orphans, and stops indenting at its limit", () => {
  const items: [string, string?][] = [["a"], ["b", "a"], ["orphan", "gone"], ["c", "b"], ["d", "c"]];
  expect(nest(items, (item) => item, 2)).toMatchObject([{ id: "a", below: [{ id: "b", below: [{ id: "c", below: [] }, { id: "d" }] }] }, { id: "orphan" }]);
});
