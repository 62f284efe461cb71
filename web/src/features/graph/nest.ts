export interface Branch<Item> {
  id: string;
  item: Item;
  below: Branch<Item>[];
}

/**
 * Nests items that each come after their parent. One whose parent is absent is a root.
 * Whatever is deeper than `maxDepth` is listed at that depth, so that a long chain stays on the page.
 */
export function nest<Item>(items: readonly Item[], place: (item: Item) => [id: string, parentID?: string | null], maxDepth: number): Branch<Item>[] {
  const top = { list: [] as Branch<Item>[], depth: 0 };
  const homes = new Map<string, typeof top>();
  for (const item of items) {
    const [id, parentID] = place(item);
    const home = homes.get(parentID ?? "") ?? top;
    const branch: Branch<Item> = { id, item, below: [] };
    home.list.push(branch);
    homes.set(id, home.depth < maxDepth ? { list: branch.below, depth: home.depth + 1 } : home);
  }
  return top.list;
}
