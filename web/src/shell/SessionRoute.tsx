import { lazy, Suspense, useMemo, useState } from "react";
import { Navigate, Outlet, useLocation } from "react-router";
import { graphql, nodes, useLiveQuery, useSession } from "../api";
import { SessionContext } from "../api/context";
import { paths } from "../paths";
import { ErrorState, Loading } from "../ui";
import { Bare } from "./Bare";

export const lastWorkspaceKey = "rouse.workspace";
export const WelcomePage = lazy(() => import("../pages/welcome/WelcomePage"));

const SessionQuery = graphql(`
  query Session {
    viewer { id name email serverOwner }
    serverInfo { version sandbox worktrees }
    workspaces(first: 1000) { edges { node { id name } } }
  }
`);

export function SessionRoute() {
  const { data, error, refetch } = useLiveQuery(SessionQuery, {});
  const session = useMemo(() => data && { viewer: data.viewer, serverInfo: data.serverInfo, workspaces: nodes(data.workspaces) }, [data]);
  if (!session) return <main>{error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />}</main>;
  return (
    <SessionContext value={session}>
      <Outlet />
    </SessionContext>
  );
}

/** Goes to the last workspace that was open, or the first. It decides once, so that the first steps choose where a new one leads. */
export function Home() {
  const { workspaces } = useSession();
  const { pathname } = useLocation();
  const [workspace] = useState(() => workspaces.find(({ id }) => id === localStorage.getItem(lastWorkspaceKey)) ?? workspaces[0]);
  if (workspace) return <Navigate to={paths(workspace.id).home + pathname.replace(/\/$/, "")} replace />;
  return (
    <Bare>
      <Suspense fallback={<Loading />}>
        <WelcomePage />
      </Suspense>
    </Bare>
  );
}
