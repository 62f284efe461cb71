import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Badge.module.css";
import { cx } from "./cx";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger" | "info";

export function Badge({ tone = "neutral", icon: Icon, spin, title, children }: { tone?: Tone; icon?: LucideIcon; spin?: boolean; title?: string; children: ReactNode }) {
  return (
    <span className={styles.badge} data-tone={tone} title={title}>
      {Icon && <Icon aria-hidden className={cx(spin && "spin")} />}
      {children}
    </span>
  );
}

const noticeIcons = { neutral: Info, accent: Info, info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

/** A message in the flow of a page. One with the danger tone is announced. */
export function Notice({ tone = "info", action, children }: { tone?: Tone; action?: ReactNode; children: ReactNode }) {
  const Icon = noticeIcons[tone];
  return (
    <div className={styles.notice} data-tone={tone} role={tone === "danger" ? "alert" : undefined}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}

const avatarTones: Tone[] = ["accent", "success", "warning", "info"];

/** An initial, round for a person and square for an agent. It is decoration: put the name beside it. */
export function Avatar({ name, agent, small }: { name: string; agent?: boolean; small?: boolean }) {
  const letters = Array.from(name.trim());
  const sum = letters.reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return (
    <span aria-hidden className={cx(styles.avatar, agent && styles.agent, small && styles.small)} data-tone={avatarTones[sum % avatarTones.length]}>
      {letters[0]?.toUpperCase()}
    </span>
  );
}
