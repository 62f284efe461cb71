import { Suspense, useEffect, useMemo, useState } from "react";
import { Navigate, useParams } from "react-router";
import { graphql, nodes, query, useLiveMap, useLiveQuery, useResumable, useSession, useWorkspace } from "../api";
import { announce } from "../api/changes";
import { ApprovalsContext, WorkspaceContext, type Workspace } from "../api/context";
import type { Role } from "../gql/graphql";
import { paths } from "../paths";
import { ErrorState, Loading } from "../ui";
import { Bare } from "./Bare";
import { NotFound } from "./Problems";
import { lastWorkspaceKey, WelcomePage } from "./SessionRoute";
import { Shell } from "./Shell";

const WorkspaceQuery = graphql(`
  query ShellWorkspace($workspaceID: ID!, $userID: ID!) {
    workspace(id: $workspaceID) {
      id
      name
      lastSeq
      members(first: 1, where: { userID: $userID }) { edges { node { id role } } }
    }
  }
`);

const ChangesSubscription = graphql(`
  subscription ShellChanges($workspaceID: ID!, $after: Int!) {
    workspaceEvents(workspaceID: $workspaceID, after: $after) { seq type }
  }
`);

graphql(`
  fragment PendingApproval on Approval {
    id
    createdAt
    summary
    reason
    status
    expiresAt
    runID
    run { id conversationID agent { id name } conversation { id title } }
  }
`);

const ApprovalsSubscription = graphql(`
  subscription ShellApprovals($workspaceID: ID!) {
    approvals(workspaceID: $workspaceID) { ...PendingApproval }
  }
`);

const SetupQuery = graphql(`
  query ShellSetup($workspaceID: ID!) {
    providers(first: 1) { totalCount }
    workspace(id: $workspaceID) {
      id
      repos(first: 1) { totalCount }
      agents(first: 1) { totalCount }
      conversations(first: 1) { totalCount }
    }
  }
`);

const roles: Role[] = ["VIEWER", "MEMBER", "ADMIN", "OWNER"];

export function WorkspaceRoute() {
  const { workspaceID = "" } = useParams();
  return <OpenWorkspace key={workspaceID} workspaceID={workspaceID} />;
}

/** Holds the one subscription to a workspace's events, and the one to its approvals, which makes a member an approver. */
function OpenWorkspace({ workspaceID }: { workspaceID: string }) {
  const { viewer } = useSession();
  const variables = { workspaceID, userID: viewer.id };
  const { data, error, refetch } = useLiveQuery(WorkspaceQuery, variables);
  const found = data?.workspace;
  const name = found?.name;
  const role = viewer.serverOwner ? "OWNER" : (nodes(found?.members)[0]?.role ?? "VIEWER");

  const changes = useResumable(ChangesSubscription, { workspaceID }, {
    after: found?.lastSeq,
    pick: ({ workspaceEvents }) => workspaceEvents,
    onEvents: (events) => new Set(events.map(({ type }) => type)).forEach(announce),
    async onPruned() {
      const { workspace } = await query(WorkspaceQuery, variables);
      announce("ANYTHING");
      return workspace?.lastSeq ?? 0;
    },
  });
  // The stream ends when the workspace is deleted or the membership revoked.
  const ended = changes.done || changes.error !== undefined;
  useEffect(() => {
    if (ended) announce("ANYTHING");
  }, [ended]);

  const { items } = useLiveMap(ApprovalsSubscription, found ? { workspaceID } : null, ({ approvals }) => [
    approvals.id,
    approvals.status === "PENDING" ? approvals : undefined,
  ]);
  const approvals = useMemo(() => [...items.values()], [items]);

  const workspace = useMemo((): Workspace | undefined => {
    if (name === undefined) return undefined;
    const can = (needed: Role) => roles.indexOf(role) >= roles.indexOf(needed);
    return { workspaceID, name, viewer, serverOwner: viewer.serverOwner, role, can, paths: paths(workspaceID) };
  }, [workspaceID, name, viewer, role]);

  useEffect(() => {
    if (name !== undefined) localStorage.setItem(lastWorkspaceKey, workspaceID);
  }, [workspaceID, name]);

  if (!workspace) {
    if (!data && !error) return <Loading />;
    return <Bare>{error?.retryable ? <ErrorState error={error} onRetry={refetch} /> : <NotFound what="workspace" />}</Bare>;
  }
  return (
    <WorkspaceContext value={workspace}>
      <ApprovalsContext value={approvals}>
        <Shell />
      </ApprovalsContext>
    </WorkspaceContext>
  );
}

/** Shows the first steps in a workspace that is not set up. It decides once, so that the last step does not take the page away. */
export function WorkspaceHome() {
  const { workspaceID, paths } = useWorkspace();
  const [ready, setReady] = useState<boolean>();

  useEffect(() => {
    query(SetupQuery, { workspaceID }).then(
      ({ providers, workspace }) => setReady(!workspace || workspace.conversations.totalCount > 0 || [providers, workspace.repos, workspace.agents].every(({ totalCount }) => totalCount > 0)),
      // The list of conversations shows its own error, and tries again.
      () => setReady(true),
    );
  }, [workspaceID]);

  if (ready) return <Navigate to={paths.conversations} replace />;
  return <Suspense fallback={<Loading />}>{ready === undefined ? <Loading /> : <WelcomePage />}</Suspense>;
}
