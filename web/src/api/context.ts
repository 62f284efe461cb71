import { createContext, use, type Context } from "react";
import { useParams } from "react-router";
import type { PendingApprovalFragment, Role, SessionQuery } from "../gql/graphql";
import type { paths } from "../paths";

export interface Session {
  viewer: SessionQuery["viewer"];
  serverInfo: SessionQuery["serverInfo"];
  workspaces: { id: string; name: string }[];
}

export interface Workspace {
  workspaceID: string;
  name: string;
  viewer: Session["viewer"];
  serverOwner: boolean;
  role: Role;
  /** Whether the viewer has this role or a higher one. */
  can: (role: Role) => boolean;
  paths: ReturnType<typeof paths>;
}

export const SessionContext = createContext<Session | null>(null);
export const WorkspaceContext = createContext<Workspace | null>(null);
export const ApprovalsContext = createContext<PendingApprovalFragment[] | null>(null);

function useProvided<T>(context: Context<T | null>): T {
  const value = use(context);
  if (value === null) throw new Error("This page is outside the route that provides its context.");
  return value;
}

export const useSession = () => useProvided(SessionContext);
export const useWorkspace = () => useProvided(WorkspaceContext);
/** The workspace's pending approvals. */
export const useApprovals = () => useProvided(ApprovalsContext);

/** The `:id` of the page's address. */
export function useRouteID(): string {
  return useParams().id ?? "";
}
