import { FolderGit2, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { graphql, useAction, usePaged, useWorkspace } from "../../api";
import type { SettingsRepoFragment as Repo } from "../../gql/graphql";
import { Card, Checkbox, EmptyState, FormDialog, Input, KeyValue, LoadMore, Opener, QueryState, Remove, Section, Textarea, useDraft } from "../../ui";
import { ChecksDialog } from "./ChecksDialog";
import { useNewRepo } from "./creation";
import styles from "./Settings.module.css";
import { lines } from "./text";

graphql(`
  fragment SettingsRepo on Repo {
    id name source defaultBranch remoteURL pushableRefs allowsForcePush checkRetries
    checks { name command timeoutSeconds }
  }
`);
const ReposQuery = graphql(`
  query SettingsRepos($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) { id repos(first: 50, after: $after) { edges { node { ...SettingsRepo } } pageInfo { hasNextPage endCursor } } }
  }
`);
const Update = graphql(`
  mutation SettingsUpdateRepo($id: ID!, $input: UpdateRepoInput!) { updateRepo(id: $id, input: $input) { id } }
`);
const SetPushRule = graphql(`
  mutation SettingsSetPushRule($input: SetPushRuleInput!) { setPushRule(input: $input) { id } }
`);
const Delete = graphql(`
  mutation SettingsDeleteRepo($id: ID!) { deleteRepo(id: $id) }
`);

export function Repos() {
  const { workspaceID, can } = useWorkspace();
  const repos = usePaged(ReposQuery, { workspaceID }, (data) => data.workspace?.repos);
  return (
    <Section
      title="Repos"
      description="Each conversation works on a branch in a worktree of its own. The source is never written to."
      actions={can("ADMIN") && <Opener label="Add repo" icon={Plus} variant="primary">{(close) => <NewRepo onClose={close} />}</Opener>}
    >
      <QueryState query={repos} empty={<EmptyState icon={FolderGit2} title="No repos yet">Until an admin adds one, agents have no code to work on.</EmptyState>}>
        {(rows) => rows.map((repo) => <RepoCard key={repo.id} repo={repo} />)}
      </QueryState>
      <LoadMore paged={repos} />
    </Section>
  );
}

function RepoCard({ repo }: { repo: Repo }) {
  const { can } = useWorkspace();
  return (
    <Card className="stack" role="group" aria-label={repo.name}>
      <div className="row">
        <h3 className={styles.title}>{repo.name}</h3>
        {can("ADMIN") && (
          <div className={styles.actions}>
            <Opener small label="Checks">{(close) => <ChecksDialog repo={repo} onClose={close} />}</Opener>
            <Opener small label="Push rule">{(close) => <PushRule repo={repo} onClose={close} />}</Opener>
            <Opener only={Pencil} label={`Edit ${repo.name}`}>{(close) => <EditRepo repo={repo} onClose={close} />}</Opener>
            <Remove name={repo.name} mutation={Delete} id={repo.id}>The source is untouched. This is refused while a conversation has a worktree of it.</Remove>
          </div>
        )}
      </div>
      <KeyValue
        facts={{
          Source: <span className="mono">{repo.source}</span>,
          Branch: <span className="mono">{repo.defaultBranch}</span>,
          "Pushes to": repo.remoteURL ? <span className="mono">{repo.remoteURL}</span> : "Nowhere: it has no remote",
          "May push": ["A conversation's own branch", ...repo.pushableRefs].join(", ") + (repo.allowsForcePush ? ", also by force" : ""),
          Checks: repo.checks.length === 0 ? "None" : repo.checks.map(({ name, command }) => <p key={name} className="truncate">{name} <code>{command}</code></p>),
        }}
      />
    </Card>
  );
}

function NewRepo({ onClose }: { onClose: () => void }) {
  const { fields, submit, error } = useNewRepo(useWorkspace().workspaceID);
  return <FormDialog title="Add a repo" submitLabel="Add" error={error} onSubmit={submit} onClose={onClose}>{fields}</FormDialog>;
}

function EditRepo({ repo, onClose }: { repo: Repo; onClose: () => void }) {
  const before = { name: repo.name, source: repo.source, defaultBranch: repo.defaultBranch, remoteURL: repo.remoteURL ?? "" };
  const { draft, bind } = useDraft(before);
  const update = useAction(Update, { inline: true, success: "The repo is saved." });
  // An address that the server owner sends may get the server's credentials, so one that they did not type is not sent.
  const changed = (key: keyof typeof before) => (draft[key] === before[key] ? null : draft[key].trim());
  const submit = () => update.run({ id: repo.id, input: { name: changed("name"), source: changed("source"), defaultBranch: changed("defaultBranch"), remoteURL: changed("remoteURL") } });
  return (
    <FormDialog title={`Edit ${repo.name}`} submitLabel="Save" error={update.error} onSubmit={submit} onClose={onClose}>
      <Input label="Name" required maxLength={200} {...bind("name")} />
      <Input label="Path or URL" required mono hint="Worktrees that exist stay as they are." {...bind("source")} />
      <Input label="Default branch" mono hint="Leave it empty for the source's own." {...bind("defaultBranch")} />
      <Input label="Remote URL" mono hint="Where pushes go." {...bind("remoteURL")} />
    </FormDialog>
  );
}

function PushRule({ repo, onClose }: { repo: Repo; onClose: () => void }) {
  const [refs, setRefs] = useState(repo.pushableRefs.join("\n"));
  const [allowsForcePush, setForce] = useState(repo.allowsForcePush);
  const set = useAction(SetPushRule, { inline: true });
  const submit = () => set.run({ input: { repoID: repo.id, pushableRefs: lines(refs), allowsForcePush } });
  return (
    <FormDialog title={`Push rule of ${repo.name}`} submitLabel="Save" error={set.error} onSubmit={submit} onClose={onClose}>
      <Textarea label="Further refs" mono placeholder="refs/heads/feature/**" hint="One pattern on a line. A conversation's own branch needs none, and guardrails still judge every push." value={refs} onValue={setRefs} />
      <Checkbox label="Allow forcing and deleting" checked={allowsForcePush} onValue={setForce} />
    </FormDialog>
  );
}
