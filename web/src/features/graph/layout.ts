export const box = { width: 184, height: 52 };
const gap = { x: 44, y: 16 };
/** The height that an edge takes in a layer that it passes through. */
const laneHeight = 8;
const sweeps = 4;

export interface Vertex {
  key: string;
  needs: readonly string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** Each box's top left corner. */
  places: Map<string, Point>;
  edges: { from: string; to: string; points: Point[] }[];
}

/** A box, or an edge's lane through a layer. */
interface Slot {
  layer: number;
  height: number;
  middle: number;
  before: Slot[];
  after: Slot[];
}

/** The longest path to each vertex. An unknown need is ignored, as is one that closes a cycle. */
function layersOf(vertices: readonly Vertex[]): Map<string, number> {
  const byKey = new Map(vertices.map((vertex) => [vertex.key, vertex]));
  const layers = new Map<string, number>();
  const visit = (key: string): number => {
    const vertex = byKey.get(key);
    if (vertex && !layers.has(key)) {
      layers.set(key, -1);
      layers.set(key, Math.max(-1, ...vertex.needs.map(visit)) + 1);
    }
    return layers.get(key) ?? -1;
  };
  for (const { key } of vertices) visit(key);
  return layers;
}

const heightOf = (column: Slot[]) => column.reduce((sum, slot) => sum + slot.height + gap.y, -gap.y);

/** Stacks a column's slots in their order, centred on zero. */
function stack(column: Slot[]): void {
  let top = -heightOf(column) / 2;
  for (const slot of column) {
    slot.middle = top + slot.height / 2;
    top += slot.height + gap.y;
  }
}

/** Sorts a column by where its neighbours on one side are, which removes most crossings. */
function untangle(column: Slot[], side: "before" | "after"): void {
  for (const slot of column) {
    if (slot[side].length > 0) slot.middle = slot[side].reduce((sum, { middle }) => sum + middle, 0) / slot[side].length;
  }
  stack(column.sort((a, b) => a.middle - b.middle));
}

/** Lays a graph out in layers from left to right. No edge passes through a box. */
export function layOut(vertices: readonly Vertex[]): Layout {
  const layers = layersOf(vertices);
  const columns: Slot[][] = [];
  const add = (layer: number, height: number) => {
    const slot: Slot = { layer, height, middle: 0, before: [], after: [] };
    (columns[layer] ??= []).push(slot);
    return slot;
  };
  const boxes = new Map(vertices.map(({ key }) => [key, add(layers.get(key) ?? 0, box.height)]));

  const routes = vertices.flatMap(({ key: to, needs }) =>
    [...new Set(needs)].flatMap((from) => {
      const start = boxes.get(from);
      const end = boxes.get(to);
      if (!start || !end || start.layer >= end.layer) return [];
      const lanes = Array.from({ length: end.layer - start.layer - 1 }, (_, i) => add(start.layer + 1 + i, laneHeight));
      let last = start;
      for (const slot of [...lanes, end]) {
        last.after.push(slot);
        slot.before.push(last);
        last = slot;
      }
      return [{ from, to, slots: [start, ...lanes, end] }];
    }),
  );

  columns.forEach(stack);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const column of columns) untangle(column, "before");
    for (const column of columns.toReversed()) untangle(column, "after");
  }

  const height = Math.max(0, ...columns.map(heightOf));
  const left = (slot: Slot) => ({ x: slot.layer * (box.width + gap.x), y: slot.middle + height / 2 });
  const sides = (slot: Slot) => [left(slot), { ...left(slot), x: left(slot).x + box.width }];
  return {
    width: Math.max(0, columns.length * (box.width + gap.x) - gap.x),
    height,
    places: new Map([...boxes].map(([key, slot]) => [key, { ...left(slot), y: left(slot).y - box.height / 2 }])),
    edges: routes.map(({ from, to, slots }) => ({ from, to, points: slots.flatMap(sides).slice(1, -1) })),
  };
}

/** An SVG path that leaves and reaches each point level. */
export function curve(points: readonly Point[]): string {
  return points
    .map(({ x, y }, i) => {
      const last = points[i - 1];
      if (!last) return `M${x},${y}`;
      const half = (last.x + x) / 2;
      return `C${half},${last.y} ${half},${y} ${x},${y}`;
    })
    .join("");
}
