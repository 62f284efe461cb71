import { LoaderCircle, type LucideIcon } from "lucide-react";
import { useId } from "react";
import { Card, cx, type Tone } from "../../ui";
import styles from "./Graph.module.css";
import { box, curve, layOut, type Vertex } from "./layout";

export interface DagNode extends Vertex {
  label: string;
  caption: string;
  tone: Tone;
  icon: LucideIcon;
}

const margin = 20;

function clip(text: string, length: number): string {
  const letters = Array.from(text);
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}

/** A graph whose boxes are buttons. Each one's name says its state and what it comes after. */
export function Dag({ label, nodes, selected, onSelect }: { label: string; nodes: readonly DagNode[]; selected?: string; onSelect: (key: string) => void }) {
  const arrow = useId();
  const { width, height, places, edges } = layOut(nodes);
  const labels = new Map(nodes.map((node) => [node.key, node.label]));
  return (
    <Card flush className={styles.canvas}>
      <svg role="group" aria-label={label} width={width + 2 * margin} height={height + 2 * margin}>
        <marker id={arrow} markerUnits="userSpaceOnUse" markerWidth="7" markerHeight="8" refX="7" refY="4" orient="0">
          <path d="M0,0L7,4L0,8z" className={styles.arrow} />
        </marker>
        <g transform={`translate(${margin} ${margin})`}>
          {edges.map(({ from, to, points }) => (
            <path key={`${from} ${to}`} d={curve(points)} markerEnd={`url(#${arrow})`} className={cx(styles.edge, (from === selected || to === selected) && styles.touching)} />
          ))}
          {nodes.map(({ key, label, caption, needs, tone, icon: Icon }) => {
            const { x = 0, y = 0 } = places.get(key) ?? {};
            const name = `${label}: ${caption}${needs.length > 0 ? `, after ${needs.map((need) => labels.get(need) ?? need).join(" and ")}` : ""}`;
            return (
              <g
                key={key}
                role="button"
                tabIndex={0}
                aria-label={name}
                aria-pressed={key === selected}
                data-tone={tone}
                className={styles.node}
                transform={`translate(${x} ${y})`}
                onClick={() => onSelect(key)}
                onKeyDown={(event) => {
                  if (event.key !== "Enter" && event.key !== " ") return;
                  event.preventDefault();
                  onSelect(key);
                }}
              >
                <title>{name}</title>
                <rect {...box} rx={8} />
                <g className={cx(styles.icon, Icon === LoaderCircle && "spin")}><Icon aria-hidden x={12} y={18} size={16} /></g>
                <text x={38} y={23} className={styles.label}>{clip(label, 15)}</text>
                <text x={38} y={39} className={styles.caption}>{clip(caption, 19)}</text>
              </g>
            );
          })}
        </g>
      </svg>
    </Card>
  );
}
