import { Monitor, Moon, Sun } from "lucide-react";
import { createStore, useStore } from "../store";
import { IconButton } from "../ui";
import styles from "./Sidebar.module.css";

const theme = createStore(document.documentElement.dataset.theme);

function choose(name: string) {
  localStorage.setItem("rouse.theme", name);
  document.documentElement.dataset.theme = name;
  theme.set(name);
}

export function ThemeSwitch() {
  const current = useStore(theme);
  return (
    <div role="group" aria-label="Theme" className={styles.themes}>
      <IconButton small icon={Monitor} label="System theme" aria-pressed={current === "system"} onClick={() => choose("system")} />
      <IconButton small icon={Sun} label="Light theme" aria-pressed={current === "light"} onClick={() => choose("light")} />
      <IconButton small icon={Moon} label="Dark theme" aria-pressed={current === "dark"} onClick={() => choose("dark")} />
    </div>
  );
}
