import { ArrowDown } from "lucide-react";
import { useCallback, useImperativeHandle, useMemo, useState, type ReactNode, type Ref } from "react";
import { Virtuoso } from "react-virtuoso";
import { Button } from "../../ui";
import { Unfolded } from "./RowContent";
import type { Row } from "./rows";
import styles from "./Transcript.module.css";
import { useFollow } from "./useFollow";

export interface RowListHandle {
  toEnd: () => void;
}

interface RowListProps {
  rows: Row[];
  render: (row: Row, previous: Row | undefined) => ReactNode;
  /** Whether it opens at its end, and follows it. */
  atEnd: boolean;
  header?: ReactNode;
  onHeight?: (pixels: number) => void;
  ref?: Ref<RowListHandle>;
}

const components = {
  Header: ({ context }: { context: { header: ReactNode } }) => <div className={styles.margin}>{context.header}</div>,
  Footer: () => <div className={styles.margin} />,
};

/** The number of the first row. It falls when rows are put in front, which keeps the reader's place. */
function useFirstIndex(rows: Row[]): number {
  const key = rows[0]?.key;
  const [seen, setSeen] = useState({ key, length: rows.length, index: 1e9 });
  const index = key === seen.key || seen.length === 0 ? seen.index : seen.index - (rows.length - seen.length);
  if (key !== seen.key || rows.length !== seen.length) setSeen({ key, length: rows.length, index });
  return index;
}

/** Renders only the rows that are in view. It fills its parent. */
export function RowList({ rows, render, atEnd, header, onHeight, ref }: RowListProps) {
  // This alone goes to the end. Virtuoso's own first scroll comes late and repeats, which would undo a reader's.
  const { setScroller, following, follow, keepUp } = useFollow(atEnd);
  const firstIndex = useFirstIndex(rows);
  const [open] = useState(() => new Set<string>());
  const unfolded = useMemo(
    () => ({
      has: (key: string) => open.has(key),
      set(key: string, on: boolean) {
        if (on) open.add(key);
        else open.delete(key);
        // What the reader has just unfolded must not scroll away.
        if (on) follow(false);
      },
    }),
    [open, follow],
  );
  const scrollerRef = useCallback((element: HTMLElement | Window | null) => setScroller(element instanceof HTMLElement ? element : null), [setScroller]);

  function toEnd() {
    follow(true);
    keepUp();
  }
  useImperativeHandle(ref, () => ({ toEnd }));

  return (
    <div className={styles.list}>
      <Unfolded value={unfolded}>
        <Virtuoso
          role="region"
          aria-label="Transcript"
          className={styles.scroller}
          data={rows}
          context={{ header }}
          components={components}
          computeItemKey={(_, row) => row.key}
          itemContent={(index, row) => <div className={styles.row}>{render(row, rows[index - firstIndex - 1])}</div>}
          firstItemIndex={firstIndex}
          defaultItemHeight={48}
          increaseViewportBy={500}
          scrollerRef={scrollerRef}
          totalListHeightChanged={(pixels) => {
            onHeight?.(pixels);
            keepUp();
          }}
        />
      </Unfolded>
      {atEnd && !following && <Button small icon={ArrowDown} className={styles.latest} onClick={toEnd}>Jump to latest</Button>}
    </div>
  );
}
