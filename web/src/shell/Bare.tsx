import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import { signOut } from "../api/session";
import { IconButton } from "../ui";
import icon from "./icon.svg";
import styles from "./Shell.module.css";
import { ThemeSwitch } from "./ThemeSwitch";

/** The frame of a page that is outside any workspace. */
export function Bare({ children }: { children: ReactNode }) {
  return (
    <div className={styles.bare}>
      <header>
        <img src={icon} alt="" width={22} height={22} />
        <strong className="grow">Rouse</strong>
        <ThemeSwitch />
        <IconButton icon={LogOut} label="Sign out" onClick={signOut} />
      </header>
      <main>{children}</main>
    </div>
  );
}
