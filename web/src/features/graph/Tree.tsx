import type { ReactNode } from "react";
import styles from "./Graph.module.css";
import { nest, type Branch } from "./nest";

const maxDepth = 8;

interface TreeProps<Item> {
  label: string;
  /** Each after its parent. */
  items: readonly Item[];
  place: (item: Item) => [id: string, parentID?: string | null];
  current?: string;
  children: (item: Item) => ReactNode;
}

/** Nested lists, joined by lines. */
export function Tree<Item>({ label, items, place, current, children }: TreeProps<Item>) {
  const draw = (branches: Branch<Item>[]): ReactNode =>
    branches.map(({ id, item, below }) => (
      <li key={id}>
        <div className={styles.leaf} aria-current={id === current || undefined}>{children(item)}</div>
        {below.length > 0 && <ul>{draw(below)}</ul>}
      </li>
    ));
  return <ul aria-label={label} className={styles.tree}>{draw(nest(items, place, maxDepth))}</ul>;
}
