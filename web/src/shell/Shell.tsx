import { Menu, WifiOff, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, Outlet, useLocation } from "react-router";
import { useWorkspace } from "../api";
import { online } from "../api/socket";
import { useStore } from "../store";
import { Badge, IconButton } from "../ui";
import styles from "./Shell.module.css";
import { Sidebar } from "./Sidebar";
import { useInboxCount } from "./useInboxCount";

export function Shell() {
  const { name, paths } = useWorkspace();
  const { pathname, key } = useLocation();
  const connected = useStore(online);
  const inbox = useInboxCount();
  const main = useRef<HTMLElement>(null);
  const drawer = useRef<HTMLDialogElement>(null);
  const shown = useRef(pathname);

  useEffect(() => {
    drawer.current?.close();
    if (shown.current === pathname) return;
    shown.current = pathname;
    main.current?.scrollTo(0, 0);
    // A page that has put the focus in one of its own fields keeps it there.
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [pathname, key]);

  return (
    <div className={styles.shell}>
      <a
        className={styles.skip}
        href="#main"
        onClick={(event) => {
          event.preventDefault();
          main.current?.focus();
        }}
      >
        Skip to content
      </a>
      <header className={styles.sidebar}>
        <Sidebar inbox={inbox} />
      </header>
      <header className={styles.topbar}>
        <IconButton icon={Menu} label="Open menu" onClick={() => drawer.current?.showModal()} />
        <strong className="truncate grow">{name}</strong>
        {inbox.waiting > 0 && (
          <Link to={paths.inbox}>
            <Badge tone="accent">{inbox.waiting} waiting</Badge>
          </Link>
        )}
      </header>
      <dialog
        ref={drawer}
        className={styles.drawer}
        aria-label="Menu"
        onClick={(event) => {
          if (event.target === event.currentTarget) event.currentTarget.close();
        }}
      >
        <Sidebar inbox={inbox} action={<IconButton icon={X} label="Close menu" onClick={() => drawer.current?.close()} />} />
      </dialog>
      <div className={styles.content}>
        <div role="status">
          {!connected && (
            <p className={styles.offline}>
              <WifiOff aria-hidden /> The connection to the server is lost. Reconnecting…
            </p>
          )}
        </div>
        <main id="main" ref={main} tabIndex={-1} className={styles.main}>
          <Outlet key={pathname} />
        </main>
      </div>
    </div>
  );
}
