import type { LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link } from "react-router";
import { useWorkspace } from "../../api";
import { Badge, Button, cx, formatDuration, humanize, useNow, type Tone } from "../../ui";
import styles from "./Decisions.module.css";

interface DecisionCardProps {
  icon: LucideIcon;
  title: string;
  /** Whether it waits for a person. */
  open: boolean;
  aside?: ReactNode;
  /** Shown while it is open, to those who may decide. */
  actions: ReactNode;
  children: ReactNode;
}

export function DecisionCard({ icon: Icon, title, open, aside, actions, children }: DecisionCardProps) {
  const { can } = useWorkspace();
  return (
    <article className={cx(styles.card, open && styles.open)} aria-label={title}>
      <div className={styles.header}>
        <Icon aria-hidden />
        <strong className={styles.title}>{title}</strong>
        {aside}
      </div>
      {children}
      {open && (can("MEMBER") ? actions : <p className="small muted">A member has to decide this.</p>)}
    </article>
  );
}

/** A yes and a no, of which only one can be under way. */
export function YesNo({ no, decide }: { no: string; decide: (approve: boolean) => Promise<unknown> }) {
  const [chosen, setChosen] = useState<boolean>();
  function choose(approve: boolean) {
    setChosen(approve);
    void decide(approve).finally(() => setChosen(undefined));
  }
  return (
    <div className="row">
      <Button variant="primary" pending={chosen === true} disabled={chosen === false} onClick={() => choose(true)}>Approve</Button>
      <Button pending={chosen === false} disabled={chosen === true} onClick={() => choose(false)}>{no}</Button>
    </div>
  );
}

export function Expiry({ at }: { at: string }) {
  const left = new Date(at).getTime() - useNow();
  return <span className="small muted numeric">{left >= 1000 ? `Expires in ${formatDuration(left)}` : "Expiring"}</span>;
}

export function ConversationLink({ conversation }: { conversation: { id: string; title?: string | null } }) {
  const { paths } = useWorkspace();
  return <Link className={cx("small truncate", styles.link)} to={paths.conversation(conversation.id)}>{conversation.title ?? "Open the conversation"}</Link>;
}

const tones: Partial<Record<string, Tone>> = { APPROVED: "success", COMPLETED: "success", RUNNING: "info", FAILED: "danger", PROPOSED: "accent" };

export function Outcome({ status, by }: { status: string; by?: { name: string } | null }) {
  return <Badge tone={tones[status]} title={by ? `Decided by ${by.name}` : undefined}>{humanize(status)}</Badge>;
}
