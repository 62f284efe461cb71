import { Badge, formatMoney } from "../../ui";
import { formatCents } from "./dollars";
import styles from "./Spend.module.css";

/** A month's spend against a ceiling, with a mark where it warns. An agent's own ceiling warns at 80%. */
export function Meter({ label, spentMicros, ceilingCents, softPercent = 80 }: { label: string; spentMicros: number; ceilingCents: number; softPercent?: number }) {
  const used = ceilingCents > 0 ? spentMicros / (ceilingCents * 100) : 0;
  const [tone, state] = used >= 100 ? (["danger", "Ceiling reached"] as const) : used >= softPercent ? (["warning", "Near the ceiling"] as const) : (["accent", ""] as const);
  const text = `${formatMoney(spentMicros)} ${ceilingCents > 0 ? `of ${formatCents(ceilingCents)}` : "with no limit"}`;
  const filled = Math.min(100, used);
  return (
    <div className={styles.meter} data-tone={tone}>
      <div className="row">
        <span className="truncate">{label}</span>
        {state && <Badge tone={tone}>{state}</Badge>}
        <span className="small muted numeric" style={{ marginLeft: "auto" }}>{text}</span>
      </div>
      {ceilingCents > 0 && (
        <svg role="meter" aria-label={label} aria-valuemin={0} aria-valuemax={100} aria-valuenow={Math.floor(filled)} aria-valuetext={`${text}, with a warning at ${softPercent}%`}>
          <title>{`It warns at ${softPercent}%.`}</title>
          <rect className={styles.track} y={3} width="100%" height={8} rx={4} />
          <rect className={styles.fill} y={3} width={`${filled}%`} height={8} rx={4} />
          <line className={styles.soft} x1={`${softPercent}%`} x2={`${softPercent}%`} y2={14} />
        </svg>
      )}
    </div>
  );
}
