import { FileDiff, GitCommitHorizontal } from "lucide-react";
import { useMemo, useState } from "react";
import { graphql } from "../../api";
import type { DiffViewFragment } from "../../gql/graphql";
import { Badge, Button, Card, cx, Disclosure, EmptyState, humanize, Notice, plural } from "../../ui";
import styles from "./Diff.module.css";
import { parseLines, splitPatch } from "./patch";

graphql(`
  fragment DiffView on Diff {
    repos {
      repoID
      name
      patch
      exact
      truncated
      files { path oldPath kind additions deletions binary }
      commits { sha author message }
    }
  }
`);

type RepoDiff = DiffViewFragment["repos"][number];
type FileChange = RepoDiff["files"][number];

const filesAtOnce = 100;
const linesAtOnce = 500;
/** Files start unfolded if a repo's diff has no more changed lines than this. */
const unfoldedLines = 800;

const tones = { ADDED: "success", DELETED: "danger", RENAMED: "info", MODIFIED: "neutral" } as const;
const signs = { added: "+", removed: "-", context: " ", hunk: "", remark: "" };

export function DiffView({ diff }: { diff: DiffViewFragment }) {
  if (diff.repos.length === 0) return <EmptyState icon={FileDiff} title="No files changed" />;
  return <div className="stack">{diff.repos.map((repo) => <Repo key={repo.repoID ?? ""} repo={repo} />)}</div>;
}

function Counts({ additions, deletions }: Pick<FileChange, "additions" | "deletions">) {
  return (
    <span className={styles.counts}>
      <span data-tone="success">+{additions}</span> <span data-tone="danger">−{deletions}</span>
    </span>
  );
}

function Repo({ repo }: { repo: RepoDiff }) {
  const parts = useMemo(() => splitPatch(repo.patch), [repo.patch]);
  const [shown, setShown] = useState(filesAtOnce);
  const additions = repo.files.reduce((sum, file) => sum + file.additions, 0);
  const deletions = repo.files.reduce((sum, file) => sum + file.deletions, 0);

  return (
    <div className="stack">
      <div className="row">
        <strong>{repo.repoID ? repo.name : "Outside the repos"}</strong>
        <span className="muted">{plural(repo.files.length, "file")}{repo.commits.length > 0 && `, ${plural(repo.commits.length, "commit")}`}</span>
        <Counts additions={additions} deletions={deletions} />
      </div>
      {repo.truncated && <Notice tone="warning">This diff is too large to show whole. <code>rouse fetch</code> gets all of it.</Notice>}
      {!repo.exact && <Notice tone="neutral">Bytes that are not UTF-8 are replaced here. <code>rouse fetch</code> gets them as they are.</Notice>}
      {repo.commits.length > 0 && (
        <ul className={styles.commits} aria-label="Commits">
          {repo.commits.map(({ sha, author, message }) => (
            <li key={sha}>
              <GitCommitHorizontal aria-hidden className="muted" />
              <code title={sha}>{sha.slice(0, 8)}</code>
              <span className="grow truncate" title={message}>{message.split("\n", 1)[0]}</span>
              <span className="small muted truncate" title={author}>{author.replace(/ <.*/, "")}</span>
            </li>
          ))}
        </ul>
      )}
      {repo.files.slice(0, shown).map((file) => (
        <Card flush key={file.path} className={styles.file}>
          <Disclosure
            defaultOpen={additions + deletions <= unfoldedLines}
            summary={
              <>
                <span className={cx("grow mono", styles.path)}>{file.oldPath && `${file.oldPath} → `}{file.path}</span>
                {file.kind !== "MODIFIED" && <Badge tone={tones[file.kind]}>{humanize(file.kind)}</Badge>}
                {!file.binary && <Counts {...file} />}
              </>
            }
          >
            <Hunks file={file} part={parts.get(file.path)} />
          </Disclosure>
        </Card>
      ))}
      {repo.files.length > shown && <Button onClick={() => setShown(shown + filesAtOnce)}>Show more of {plural(repo.files.length - shown, "other file")}</Button>}
    </div>
  );
}

function Hunks({ file, part }: { file: FileChange; part: string | undefined }) {
  const lines = useMemo(() => parseLines(part ?? ""), [part]);
  const [shown, setShown] = useState(linesAtOnce);
  if (file.binary) return <p className={styles.none}>A binary file.</p>;
  if (lines.length === 0 && file.additions + file.deletions > 0) return <p className={styles.none}>Its lines are past the end of what can be shown.</p>;
  if (lines.length === 0) return <p className={styles.none}>{file.kind === "ADDED" || file.kind === "DELETED" ? "An empty file." : "No lines changed."}</p>;
  return (
    <>
      <div className={styles.lines}>
        {lines.slice(0, shown).map(({ kind, text, before, after }, index) => (
          <div key={index} className={styles.line} data-kind={kind}>
            <span aria-hidden>{before}</span>
            <span aria-hidden>{after}</span>
            <span>{signs[kind]}</span>
            <span>{text}</span>
          </div>
        ))}
      </div>
      {lines.length > shown && <Button small variant="ghost" onClick={() => setShown(shown + 4 * linesAtOnce)}>Show more of {plural(lines.length - shown, "other line")}</Button>}
    </>
  );
}
