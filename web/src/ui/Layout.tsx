import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useState, type ComponentProps, type ReactNode } from "react";
import { Link } from "react-router";
import { cx } from "./cx";
import styles from "./Layout.module.css";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Rouse`;
  }, [title]);
}

/** A page's column. `fill` gives it the whole pane with no padding, for a page that does its own scrolling. */
export function Page({ width = "normal", children }: { width?: "narrow" | "normal" | "wide" | "fill"; children: ReactNode }) {
  return <div className={cx(styles.page, styles[width])}>{children}</div>;
}

interface Heading {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
}

/** A page's one h1, which is also the document's title. */
export function PageHeader({ title, description, actions, badge, back }: Heading & { badge?: ReactNode; back?: { to: string; label: string } }) {
  useTitle(title);
  return (
    <div className={styles.heading}>
      <div className={styles.titles}>
        {back && (
          <Link to={back.to} className={styles.back}>
            <ChevronLeft aria-hidden />
            {back.label}
          </Link>
        )}
        <div className="row">
          <h1>{title}</h1>
          {badge}
        </div>
        {description && <div className="muted">{description}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Section({ title, description, actions, children }: Heading & { children: ReactNode }) {
  return (
    <section className="stack">
      <div className={styles.heading}>
        <div className={styles.titles}>
          <h2>{title}</h2>
          {description && <div className="muted">{description}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Card({ flush, className, ...rest }: ComponentProps<"div"> & { flush?: boolean }) {
  return <div className={cx(styles.card, !flush && styles.padded, className)} {...rest} />;
}

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
  hideHeader?: boolean;
}

export function Table<Row>({ label, rows, rowKey, columns }: { label: string; rows: readonly Row[]; rowKey: (row: Row) => string; columns: readonly Column<Row>[] }) {
  return (
    <div className={cx(styles.card, styles.scroller)} role="group" aria-label={label} tabIndex={0}>
      <table className={styles.table} aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, numeric, hideHeader }) => (
              <th key={header} scope="col" className={cx(numeric && "numeric")}>
                <span className={cx(hideHeader && "sr-only")}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ header, numeric, cell }) => (
                <td key={header} className={cx(numeric && "numeric")}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Labelled facts. One whose value is null, undefined, false or empty is left out. */
export function KeyValue({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts)
        .filter(([, value]) => value === 0 || Boolean(value))
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  open?: boolean;
  onToggle?: (open: boolean) => void;
  className?: string;
  children: ReactNode;
}

/** Renders its children only while open. Give `open` and `onToggle` to keep its state elsewhere, as a row of a virtual list must. */
export function Disclosure({ summary, defaultOpen = false, open, onToggle, className, children }: DisclosureProps) {
  const [own, setOwn] = useState(defaultOpen);
  const shown = open ?? own;
  return (
    <div className={className}>
      <button
        type="button"
        className={styles.summary}
        aria-expanded={shown}
        onClick={() => {
          setOwn(!shown);
          onToggle?.(!shown);
        }}
      >
        <ChevronRight aria-hidden />
        {summary}
      </button>
      {shown && <div className={styles.details}>{children}</div>}
    </div>
  );
}
