import "../ui/base.css";
import "graphiql/style.css";
import "./graphiql.css";
import { GraphiQL } from "graphiql";
import { useEffect, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import { graphql, nodes, query } from "../api";
import { startSession } from "../api/session";
import { SignIn } from "../shell/SignIn";
import { examples, type ExampleIDs } from "./examples";
import { fetcher } from "./fetcher";
import { mendAccessibility } from "./mend";

const WorkspacesQuery = graphql(`
  query GraphiqlWorkspaces { workspaces(first: 1000) { edges { node { id } } } }
`);
const NewestQuery = graphql(`
  query GraphiqlNewest($workspaceID: ID!) {
    workspace(id: $workspaceID) {
      id
      conversations(last: 1) { edges { node { id } } }
      runs(last: 1) { edges { node { id } } }
    }
  }
`);

/** The newest conversation and run of the workspace that the console had open. */
async function findIDs(): Promise<ExampleIDs> {
  const all = nodes((await query(WorkspacesQuery, {})).workspaces);
  const workspaceID = (all.find(({ id }) => id === localStorage.getItem("rouse.workspace")) ?? all[0])?.id;
  if (!workspaceID) return {};
  const { workspace } = await query(NewestQuery, { workspaceID });
  return { workspaceID, conversationID: nodes(workspace?.conversations)[0]?.id, runID: nodes(workspace?.runs)[0]?.id };
}

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function currentTheme() {
  const chosen = localStorage.getItem("rouse.theme");
  if (chosen === "light" || chosen === "dark") return chosen;
  return systemDark.matches ? "dark" : "light";
}

function onThemeChange(changed: () => void) {
  addEventListener("storage", changed);
  systemDark.addEventListener("change", changed);
  return () => {
    removeEventListener("storage", changed);
    systemDark.removeEventListener("change", changed);
  };
}

function Explorer({ ids }: { ids: ExampleIDs }) {
  const theme = useSyncExternalStore(onThemeChange, currentTheme);
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    // Variables may hold keys, so tabs and history end with the browser's tab.
    <GraphiQL fetcher={fetcher} storage={sessionStorage} defaultTabs={examples(ids)} forcedTheme={theme} defaultEditorToolsVisibility="variables" shouldPersistHeaders={false}>
      <GraphiQL.Logo><a href="/">Rouse console</a></GraphiQL.Logo>
    </GraphiQL>
  );
}

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root.");
mendAccessibility(root);

void startSession().then(async ({ token, problem }) => {
  // The examples can do without ids, and GraphiQL shows what is wrong when it asks for the schema.
  createRoot(root).render(token ? <Explorer ids={await findIDs().catch(() => ({}))} /> : <SignIn problem={problem} />);
});
