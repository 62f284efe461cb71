import type { ComponentType } from "react";
import { createBrowserRouter, Navigate } from "react-router";
import { Loading } from "../ui";
import { Crash, NotFound } from "./Problems";
import { Home, SessionRoute } from "./SessionRoute";
import { WorkspaceHome, WorkspaceRoute } from "./WorkspaceRoute";

function page(path: string, load: () => Promise<{ default: ComponentType }>) {
  return { path, lazy: async () => ({ Component: (await load()).default }) };
}

const pages = [
  { index: true, Component: WorkspaceHome },
  page("conversations", () => import("../pages/conversations/ConversationsPage")),
  page("conversations/:id", () => import("../pages/conversations/ConversationPage")),
  page("inbox", () => import("../pages/inbox/InboxPage")),
  page("runs", () => import("../pages/runs/RunsPage")),
  page("runs/:id", () => import("../pages/runs/RunPage")),
  page("agents", () => import("../pages/agents/AgentsPage")),
  page("agents/:id", () => import("../pages/agents/AgentPage")),
  page("tickets", () => import("../pages/tickets/TicketsPage")),
  page("tickets/:id", () => import("../pages/tickets/TicketPage")),
  page("pipelines", () => import("../pages/pipelines/PipelinesPage")),
  page("pipelines/:id", () => import("../pages/pipelines/PipelinePage")),
  page("pipeline-runs/:id", () => import("../pages/pipelines/PipelineRunPage")),
  page("spend", () => import("../pages/spend/SpendPage")),
  page("settings/:section", () => import("../pages/settings/SettingsPage")),
  { path: "settings", element: <Navigate to="general" replace /> },
  { path: "*", Component: NotFound },
];

export function createRouter() {
  return createBrowserRouter([
    {
      Component: SessionRoute,
      ErrorBoundary: Crash,
      HydrateFallback: Loading,
      children: [
        { index: true, Component: Home },
        { path: "settings/*", Component: Home },
        // The inner boundary keeps the sidebar when a page fails.
        { path: "w/:workspaceID", Component: WorkspaceRoute, children: [{ ErrorBoundary: Crash, children: pages }] },
        { path: "*", Component: NotFound },
      ],
    },
  ]);
}
