import { cx } from "../../ui";
import { formatDay } from "./period";
import styles from "./Spend.module.css";
import type { Stacks } from "./stacks";

const maxLabels = 5;
const percent = (share: number) => `${share * 100}%`;

/** Stacked bars. Every length is a percentage, so it fits any width without being measured, and its text keeps its size. */
export function Chart({ label, stacks: { series, bars, ticks }, format }: { label: string; stacks: Stacks; format: (value: number) => string }) {
  const top = ticks.at(-1) ?? 1;
  const band = 1 / bars.length;
  const width = Math.min(band * 0.72, 0.08);
  const labelEvery = Math.ceil(bars.length / maxLabels);
  return (
    <div className={cx("stack", styles.chart)}>
      <div className={styles.plot}>
        <svg role="img" aria-label={label}>
          {ticks.map((tick) => (
            <g key={tick}>
              <line x2="100%" y1={percent(1 - tick / top)} y2={percent(1 - tick / top)} />
              <text x={-8} y={percent(1 - tick / top)} dy={4} textAnchor="end">{format(tick)}</text>
            </g>
          ))}
          {bars.map(({ day, total, parts }, index) => (
            <g key={day} className={styles.bar}>
              <title>{[`${formatDay(day)}: ${total > 0 ? format(total) : "nothing to draw"}`, ...parts.map((part) => `${series[part.series] ?? ""}: ${format(part.value)}`)].join("\n")}</title>
              <rect className={styles.band} x={percent(index * band)} width={percent(band)} height="100%" />
              {parts.map(({ series, from, value }) => (
                <rect key={series} data-series={series} x={percent((index + 0.5) * band - width / 2)} width={percent(width)} y={percent(1 - (from + value) / top)} height={percent(value / top)} />
              ))}
              {(bars.length - 1 - index) % labelEvery === 0 && <text x={percent((index + 0.5) * band)} y="100%" dy={18} textAnchor="middle">{formatDay(day)}</text>}
            </g>
          ))}
        </svg>
      </div>
      <ul aria-label="Legend" className={styles.legend}>{series.map((name, index) => <li key={index} data-series={index}>{name}</li>)}</ul>
    </div>
  );
}
