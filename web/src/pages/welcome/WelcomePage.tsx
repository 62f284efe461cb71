import { Check, Play } from "lucide-react";
import { use, useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { graphql, nodes, useAction, useLiveQuery, useSession, useWorkspace } from "../../api";
import { WorkspaceContext } from "../../api/context";
import { paths } from "../../paths";
import { Button, Card, Notice, Page, PageHeader, QueryState } from "../../ui";
import { usesEnvironment } from "../settings/creation";
import { MessageStep, ProviderStep, RepoStep, WorkspaceStep } from "./steps";
import styles from "./Welcome.module.css";

const ProgressQuery = graphql(`
  query WelcomeProgress($workspaceID: ID!) {
    providers(first: 100) { edges { node { id name kind baseURL hasAPIKey hasOAuth } } }
    workspace(id: $workspaceID) {
      id
      repos(first: 3) { edges { node { id name } } }
      agents(first: 1, where: { statusNEQ: ARCHIVED }) { edges { node { id name } } }
    }
  }
`);
const StartDemo = graphql(`
  mutation WelcomeStartDemo { startDemo { runs { id workspaceID conversationID } } }
`);

export default function WelcomePage() {
  const { viewer } = useSession();
  return (
    <Page width="narrow">
      <PageHeader title="Welcome to Rouse" description="Four steps, and an agent is at work on your code, in a worktree of its own." />
      {use(WorkspaceContext) ? <InWorkspace /> : <Steps summaries={[]} form={viewer.serverOwner ? <WorkspaceStep /> : <NoWorkspace />} />}
      {viewer.serverOwner && <Demo />}
    </Page>
  );
}

function NoWorkspace() {
  return <Notice>You are in no workspace yet. Ask an admin to add you, and then reload. Your user id is <code>{useSession().viewer.id}</code>.</Notice>;
}

/** The step that is open follows from what exists, so a reload or a colleague's work loses nothing. */
function InWorkspace() {
  const { workspaceID, name, serverOwner, can } = useWorkspace();
  const [skippedRepo, setSkippedRepo] = useState(false);
  return (
    <QueryState query={useLiveQuery(ProgressQuery, { workspaceID })}>
      {({ providers, workspace }) => {
        const provider = nodes(providers).find(({ kind }) => kind !== "DEMO");
        if (!provider) return <Steps summaries={[name]} form={serverOwner ? <ProviderStep /> : <Notice>Only the server owner can add a provider.</Notice>} />;
        const done = [name, usesEnvironment(provider) ? `${provider.name}, with the key in the server's environment` : provider.name];

        const repos = nodes(workspace?.repos).map((repo) => repo.name).join(", ");
        if (!repos && !skippedRepo && can("ADMIN")) return <Steps summaries={done} form={<RepoStep onSkip={() => setSkippedRepo(true)} />} />;

        const [agent] = nodes(workspace?.agents);
        const form = can(agent ? "MEMBER" : "ADMIN") ? <MessageStep agent={agent} /> : <Notice>{agent ? "Your role can read, but cannot send messages." : "An admin has to make the first agent."}</Notice>;
        return <Steps summaries={[...done, repos || "None for now"]} form={form} />;
      }}
    </QueryState>
  );
}

const titles = ["Name a workspace", "Connect a model", "Add a repo", "Send the first message"];

/** Each summary is of a step that is done, and `form` belongs to the next. */
function Steps({ summaries, form }: { summaries: string[]; form: ReactNode }) {
  return (
    <Card flush>
      <ol className={styles.steps}>
        {titles.map((title, index) => {
          const summary = summaries[index];
          const open = index === summaries.length;
          return (
            <li key={title} className={styles.step} aria-current={open ? "step" : undefined}>
              <span className={styles.mark} data-tone={summary ? "success" : open ? "accent" : "neutral"}>{summary ? <Check role="img" aria-label="Done" /> : index + 1}</span>
              <div className={styles.heading}>
                <h2 className={summary || open ? undefined : "muted"}>{title}</h2>
                {summary && <span className="muted">{summary}</span>}
              </div>
              {open && <div className={styles.body}>{form}</div>}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

function Demo() {
  const start = useAction(StartDemo);
  const navigate = useNavigate();
  async function run() {
    const started = (await start.run({}))?.startDemo.runs[0];
    if (started) await navigate(paths(started.workspaceID).conversation(started.conversationID));
  }
  return (
    <Card className="row">
      <div className={styles.demoText}>
        <h2>No key at hand?</h2>
        <p className="muted">Watch a script fix a sample repo with the real tools. It is not a model, costs nothing, and gets a workspace of its own.</p>
      </div>
      <Button icon={Play} pending={start.pending} onClick={() => void run()}>Try the demo</Button>
    </Card>
  );
}
