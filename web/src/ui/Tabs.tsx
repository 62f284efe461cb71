import { useId, type KeyboardEvent, type ReactNode } from "react";
import { NavLink } from "react-router";
import styles from "./Tabs.module.css";

interface TabsProps<Value> {
  label: string;
  value: Value;
  tabs: readonly { value: NoInfer<Value>; label: string; count?: number }[];
  onValue: (value: NoInfer<Value>) => void;
  /** The selected tab's panel. */
  children: ReactNode;
}

export function Tabs<Value extends string>({ label, value, tabs, onValue, children }: TabsProps<Value>) {
  const id = useId();

  function move(event: KeyboardEvent, from: number) {
    const targets: Record<string, number> = { ArrowLeft: from - 1, ArrowRight: (from + 1) % tabs.length, Home: 0, End: -1 };
    const target = targets[event.key];
    const tab = target === undefined ? undefined : tabs.at(target);
    if (!tab) return;
    event.preventDefault();
    onValue(tab.value);
    document.getElementById(`${id}-${tab.value}`)?.focus();
  }

  return (
    <div className="stack">
      <div role="tablist" aria-label={label} className={styles.tabs}>
        {tabs.map((tab, index) => (
          <button
            key={tab.value}
            id={`${id}-${tab.value}`}
            type="button"
            role="tab"
            className={styles.tab}
            aria-selected={tab.value === value}
            aria-controls={id}
            tabIndex={tab.value === value ? 0 : -1}
            onClick={() => onValue(tab.value)}
            onKeyDown={(event) => move(event, index)}
          >
            {tab.label}
            {tab.count !== undefined && <span className={styles.count}>{tab.count}</span>}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-labelledby={`${id}-${value}`} className="stack">{children}</div>
    </div>
  );
}

function revealCurrent(nav: HTMLElement | null) {
  nav?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** Links that look like tabs. */
export function NavTabs({ label, tabs }: { label: string; tabs: readonly { to: string; label: string }[] }) {
  return (
    <nav ref={revealCurrent} aria-label={label} className={styles.tabs}>
      {tabs.map((tab) => (
        <NavLink key={tab.to} to={tab.to} className={styles.tab}>{tab.label}</NavLink>
      ))}
    </nav>
  );
}
