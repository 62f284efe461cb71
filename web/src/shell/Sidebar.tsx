import { Activity, Bot, Braces, ChartColumn, Inbox, LogOut, MessagesSquare, Settings, SquareKanban, Workflow, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { useSession, useWorkspace } from "../api";
import { signOut } from "../api/session";
import { paths as pathsOf } from "../paths";
import { Avatar, humanize, IconButton } from "../ui";
import icon from "./icon.svg";
import styles from "./Sidebar.module.css";
import { ThemeSwitch } from "./ThemeSwitch";

export function Sidebar({ inbox, action }: { inbox: { waiting: number; unread: number }; action?: ReactNode }) {
  const { workspaces, serverInfo } = useSession();
  const { workspaceID, viewer, role, paths } = useWorkspace();
  const navigate = useNavigate();

  return (
    <div className={styles.sidebar}>
      <div className={styles.switcher}>
        <img src={icon} alt="Rouse" width={22} height={22} />
        <select aria-label="Workspace" value={workspaceID} onChange={(event) => void navigate(pathsOf(event.target.value).home)}>
          {workspaces.map(({ id, name }) => (
            <option key={id} value={id}>{name}</option>
          ))}
        </select>
        {action}
      </div>
      <nav aria-label="Main" className={styles.nav}>
        <Item to={paths.inbox} icon={Inbox}>
          Inbox
          {inbox.waiting > 0 && <span className={styles.count}>{inbox.waiting}<span className="sr-only"> waiting</span></span>}
          {inbox.waiting === 0 && inbox.unread > 0 && <span className={styles.unread}>{inbox.unread}<span className="sr-only"> unread</span></span>}
        </Item>
        <Item to={paths.conversations} icon={MessagesSquare}>Conversations</Item>
        <Item to={paths.runs} icon={Activity}>Runs</Item>
        <p className={styles.group}>Team</p>
        <Item to={paths.agents} icon={Bot}>Agents</Item>
        <Item to={paths.tickets} icon={SquareKanban}>Tickets</Item>
        <Item to={paths.pipelines} within={`${paths.home}/pipeline`} icon={Workflow}>Pipelines</Item>
        <p className={styles.group}>Manage</p>
        <Item to={paths.spend} icon={ChartColumn}>Spend</Item>
        <Item to={paths.settings()} within={`${paths.home}/settings`} icon={Settings}>Settings</Item>
        <a href="/graphiql" target="_blank" rel="noopener" className={styles.item}>
          <Braces aria-hidden /> GraphiQL
        </a>
      </nav>
      <div className={styles.footer}>
        <ThemeSwitch />
        <span className="truncate small muted" title="The server's version">{serverInfo.version}</span>
      </div>
      <div className={styles.footer}>
        <Avatar name={viewer.name} />
        <div className="grow">
          <p className="truncate">{viewer.name}</p>
          <p className="small muted">{viewer.serverOwner ? "Server owner" : humanize(role)}</p>
        </div>
        <IconButton icon={LogOut} label="Sign out" onClick={signOut} />
      </div>
    </div>
  );
}

function Item({ to, within = to, icon: Icon, children }: { to: string; within?: string; icon: LucideIcon; children: ReactNode }) {
  const current = useLocation().pathname.startsWith(within);
  return (
    <Link to={to} className={styles.item} aria-current={current ? "page" : undefined}>
      <Icon aria-hidden />
      {children}
    </Link>
  );
}
