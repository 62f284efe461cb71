import type { ReactNode } from "react";
import { Card } from "./Layout";
import styles from "./Panels.module.css";

/** A page's body with a column of facts beside it, or below it where there is no room. */
export function Split({ aside, children }: { aside: ReactNode; children: ReactNode }) {
  return (
    <div className={styles.split}>
      <div className={styles.body}>{children}</div>
      <div className="stack">{aside}</div>
    </div>
  );
}

export function Panel({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <Card className="stack" role="group" aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        {action}
      </div>
      {children}
    </Card>
  );
}

/** A row of controls that narrow what is below it. */
export function Filters({ children }: { children: ReactNode }) {
  return <div role="group" aria-label="Filters" className={styles.filters}>{children}</div>;
}

/** Fields side by side, where there is room. */
export function Fields({ children }: { children: ReactNode }) {
  return <div className={styles.fields}>{children}</div>;
}
