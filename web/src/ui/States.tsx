import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "./Badge";
import { Button } from "./Button";
import { cx } from "./cx";
import styles from "./States.module.css";

export function EmptyState({ icon: Icon, title, action, children }: { icon?: LucideIcon; title: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <div className={styles.state}>
      {Icon && <span className={styles.icon}><Icon aria-hidden /></span>}
      <strong>{title}</strong>
      {children && <div className={styles.text}>{children}</div>}
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}

export function ErrorState({ title = "This could not be loaded", error, onRetry }: { title?: string; error: { message: string }; onRetry?: () => void }) {
  return (
    <div role="alert">
      <EmptyState icon={CircleAlert} title={title} action={onRetry && <Button onClick={onRetry}>Try again</Button>}>{error.message}</EmptyState>
    </div>
  );
}

/** It appears only after a moment, so a quick answer does not flash. */
export function Loading() {
  return (
    <div role="status" className={cx(styles.state, styles.loading)}>
      <LoaderCircle aria-hidden className="spin" />
      <span className="sr-only">Loading</span>
    </div>
  );
}

interface QueryStateProps<Data> {
  query: { data?: Data; error?: { message: string; code?: string }; refetch?: () => void };
  /** Shown when the data is an empty list. */
  empty?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or why there is none. Data that could not be refreshed stays, under a warning unless the connection's banner says it already. */
export function QueryState<Data>({ query: { data, error, refetch }, empty, children }: QueryStateProps<Data>) {
  if (data === undefined) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  return (
    <>
      {error && error.code !== "UNREACHABLE" && <Notice tone="warning">This may be out of date: {error.message}</Notice>}
      {empty && Array.isArray(data) && data.length === 0 ? empty : children(data)}
    </>
  );
}

export function LoadMore({ paged }: { paged: { hasMore: boolean; loadingMore: boolean; loadMore: () => void } }) {
  if (!paged.hasMore) return null;
  return <Button className={styles.more} pending={paged.loadingMore} onClick={paged.loadMore}>Load more</Button>;
}
