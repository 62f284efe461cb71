import { useId, useLayoutEffect, useRef, useState, type ComponentProps, type KeyboardEvent } from "react";
import { nodes, useLiveQuery, useWorkspace } from "../../api";
import { humanize } from "../../ui";
import { accept, commands, complete } from "./completion";
import styles from "./Composer.module.css";
import { RosterQuery } from "./data";

type MessageBoxProps = Omit<ComponentProps<"textarea">, "value" | "ref"> & { value: string; onValue: (text: string) => void };

/** A text area that completes mentions and commands. Enter submits its form. */
export function MessageBox({ value, onValue, ...rest }: MessageBoxProps) {
  const { workspaceID } = useWorkspace();
  const roster = useLiveQuery(RosterQuery, { workspaceID }).data?.workspace;
  const listID = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const nextCaret = useRef<number>(undefined);
  /** Undefined while the list is closed. */
  const [caret, setCaret] = useState<number>();
  const [chosen, setChosen] = useState(0);

  const mentions = nodes(roster?.agents).map(({ name, role }) => ({ value: `@${name}`, detail: role === "QA" ? role : humanize(role) }));
  const skills = nodes(roster?.skills).map(({ name, description }) => ({ value: `/skill:${name}`, detail: description }));
  const completion = caret === undefined || caret > value.length ? undefined : complete(value, caret, mentions, [...commands, ...skills]);
  const suggestions = completion?.suggestions ?? [];
  const active = Math.min(chosen, suggestions.length - 1);

  useLayoutEffect(() => {
    const area = box.current;
    if (!area) return;
    area.style.height = "auto";
    if (area.scrollHeight > 0) area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
    if (nextCaret.current !== undefined) area.setSelectionRange(nextCaret.current, nextCaret.current);
    nextCaret.current = undefined;
  }, [value]);

  function take(index: number) {
    const suggestion = suggestions[index];
    if (!completion || !suggestion || caret === undefined) return;
    const next = accept(value, caret, completion.start, suggestion.value);
    nextCaret.current = next.caret;
    setCaret(undefined);
    onValue(next.text);
  }

  function move(by: number) {
    const index = (active + by + suggestions.length) % suggestions.length;
    setChosen(index);
    document.getElementById(`${listID}-${index}`)?.scrollIntoView({ block: "nearest" });
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing || event.shiftKey) return;
    const { key } = event;
    if (completion && (key === "ArrowDown" || key === "ArrowUp")) move(key === "ArrowDown" ? 1 : -1);
    else if (completion && (key === "Enter" || key === "Tab")) take(active);
    else if (completion && key === "Escape") setCaret(undefined);
    // A phone's keyboard has no other way to a new line.
    else if (key === "Enter" && (event.ctrlKey || event.metaKey || !matchMedia("(pointer: coarse)").matches)) event.currentTarget.form?.requestSubmit();
    else return;
    event.preventDefault();
  }

  return (
    <div className={styles.box}>
      <textarea
        ref={box}
        rows={1}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={completion !== undefined}
        aria-controls={completion && listID}
        aria-activedescendant={completion && `${listID}-${active}`}
        value={value}
        onChange={({ target }) => {
          onValue(target.value);
          setCaret(target.selectionStart);
          setChosen(0);
        }}
        onSelect={({ currentTarget }) => setCaret((at) => (at === currentTarget.selectionStart ? at : undefined))}
        onBlur={() => setCaret(undefined)}
        onKeyDown={onKeyDown}
        {...rest}
      />
      {completion && (
        <ul id={listID} role="listbox" aria-label="Suggestions" className={styles.suggestions} onMouseDown={(event) => event.preventDefault()}>
          {suggestions.map(({ value, detail }, index) => (
            <li key={value} id={`${listID}-${index}`} role="option" aria-selected={index === active} onClick={() => take(index)}>
              <strong>{value}</strong> <span className="truncate small muted">{detail}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
