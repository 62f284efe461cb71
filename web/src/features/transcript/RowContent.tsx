import { Brain, Check, LoaderCircle, X } from "lucide-react";
import { createContext, use, useState, type ReactNode } from "react";
import { CodeBlock, cx, Disclosure, Notice } from "../../ui";
import { Prose } from "./Prose";
import type { RunRow, ToolRow } from "./rows";
import { lastLines, plainOutput, present, summarize } from "./tools";
import styles from "./Transcript.module.css";

/** Remembers what is unfolded, since a row that scrolls out of view is unmounted. */
export const Unfolded = createContext<{ has: (key: string) => boolean; set: (key: string, open: boolean) => void }>({ has: () => false, set: () => undefined });

export function Folded({ id, summary, preview, children }: { id: string; summary: ReactNode; preview?: ReactNode; children: ReactNode }) {
  const unfolded = use(Unfolded);
  const [open, setOpen] = useState(() => unfolded.has(id));
  function toggle(next: boolean) {
    setOpen(next);
    unfolded.set(id, next);
  }
  return (
    <>
      <Disclosure summary={summary} open={open} onToggle={toggle}>{children}</Disclosure>
      {!open && preview}
    </>
  );
}

const toolStates = {
  running: <LoaderCircle role="img" aria-label="Running" className={cx("spin", styles.toned)} data-tone="info" />,
  done: <Check role="img" aria-label="Done" className={styles.toned} data-tone="neutral" />,
  failed: <X role="img" aria-label="Failed" className={styles.toned} data-tone="danger" />,
};

function ToolDetails({ row }: { row: ToolRow }) {
  return (
    <div className={styles.details}>
      <CodeBlock {...present(row.arguments)} wrap maxHeight={280} />
      {row.output ? <CodeBlock code={plainOutput(row.output)} maxHeight={360} /> : <p className="small muted">{row.state === "running" ? "No output yet." : "No output."}</p>}
    </div>
  );
}

function ToolCall({ row }: { row: RunRow & ToolRow }) {
  const tail = row.state === "done" ? "" : lastLines(row.output, row.state === "running" ? 6 : 2);
  return (
    <Folded
      id={row.key}
      summary={
        <>
          {toolStates[row.state]}
          <span className={cx("truncate", styles.toolName)}>{row.name}</span>
          <span className="truncate grow mono muted">{summarize(row.arguments)}</span>
        </>
      }
      preview={tail && <pre className={styles.tail} data-state={row.state}>{tail}</pre>}
    >
      <ToolDetails row={row} />
    </Folded>
  );
}

/** What a run said or did. Its end is left to the page. */
export function RowContent({ row }: { row: RunRow }) {
  switch (row.kind) {
    case "text":
      return <div className={styles.block}><Prose text={row.text} /></div>;
    case "thinking":
      return (
        <Folded
          id={row.key}
          summary={
            <>
              <Brain aria-hidden className="muted" />
              <span className="muted">Thinking</span>
            </>
          }
        >
          <p className={cx(styles.plain, styles.thinking)}>{row.text.trim()}</p>
        </Folded>
      );
    case "tool":
      return <ToolCall row={row} />;
    case "error":
      // A person's stop is no failure, and the run's status tells of it.
      if (row.code === "STOPPED") return <p className={cx(styles.block, styles.sentence, "muted")}>{row.text}</p>;
      return (
        <div className={cx(styles.block, styles.sentence, styles.problem)} data-tone="danger">
          <span className={styles.plain}>{row.text}</span> {row.code && <span className="mono muted">{row.code}</span>}
        </div>
      );
    case "violation":
      return (
        <div className={styles.block}>
          <Notice tone="warning">
            <strong>{row.inferred ? "Probably blocked by the sandbox" : "Blocked by the sandbox"}</strong>
            <p className={styles.plain}>{row.text}</p>
          </Notice>
        </div>
      );
    case "note":
      return <p className={cx(styles.note, styles.plain)}><span className="mono">{row.topic}</span> {row.text}</p>;
    case "end":
      return null;
  }
}
