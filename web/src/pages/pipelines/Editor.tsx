import { useRef, useState } from "react";
import { useNavigate } from "react-router";
import { graphql, useAction, useLiveQuery, useWorkspace } from "../../api";
import { Button, cx, FormDialog, Notice, useSettled } from "../../ui";
import { useAgents } from "../agents/choices";
import styles from "./Pipelines.module.css";
import { fileName, locate, nameIn, starter } from "./yaml";

const NamedQuery = graphql(`
  query PipelineNamed($workspaceID: ID!, $name: String!) {
    workspace(id: $workspaceID) { id pipelines(first: 1, where: { name: $name }) { totalCount } }
  }
`);
const Apply = graphql(`
  mutation PipelineApply($workspaceID: ID!, $yaml: String!, $fileName: String!) {
    applyPipeline(workspaceID: $workspaceID, yaml: $yaml, fileName: $fileName) { id }
  }
`);

/** Edits the pipeline as YAML, or with none starts from an example. */
export function Editor({ pipeline, onClose }: { pipeline?: { id: string; name: string; yaml: string }; onClose: () => void }) {
  const { workspaceID, paths } = useWorkspace();
  const navigate = useNavigate();
  const area = useRef<HTMLTextAreaElement>(null);
  const agents = useAgents();
  const [typed, setTyped] = useState(pipeline?.yaml);
  const [sent, setSent] = useState<string>();
  const yaml = typed ?? starter(agents?.[0]?.name);
  const lines = yaml.split("\n");

  const name = useSettled(nameIn(yaml) ?? "");
  const other = name !== "" && name !== pipeline?.name;
  const taken = useLiveQuery(NamedQuery, other ? { workspaceID, name } : null).data?.workspace?.pipelines.totalCount;

  const apply = useAction(Apply, { inline: true, success: "The pipeline is saved." });
  const problem = apply.error && locate(apply.error.message);
  // After an edit, the number may belong to another line.
  const wrong = yaml === sent ? problem?.line : undefined;

  async function submit() {
    setSent(yaml);
    const saved = await apply.run({ workspaceID, yaml, fileName });
    if (saved && saved.applyPipeline.id !== pipeline?.id) await navigate(paths.pipeline(saved.applyPipeline.id));
    return saved;
  }

  function goTo(line: number) {
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    area.current?.focus();
    area.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.current?.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }

  return (
    <FormDialog wide title={pipeline ? `Edit ${pipeline.name}` : "New pipeline"} submitLabel={taken ? "Replace" : "Save"} onSubmit={submit} onClose={onClose}>
      <div className={styles.editor}>
        <div aria-hidden className={styles.gutter}>{lines.map((_, index) => <div key={index} className={cx(index + 1 === wrong && styles.wrong)}>{index + 1}</div>)}</div>
        <textarea
          ref={area}
          aria-label="Definition, as YAML"
          aria-invalid={wrong !== undefined}
          required
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          rows={Math.max(14, lines.length + 1)}
          value={yaml}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <p className="small muted">
        A step has <code>agent</code> and <code>prompt</code>, or <code>script</code>, or <code>approval</code>, and may have <code>needs</code>, <code>if</code>, <code>inputs</code> and <code>retries</code>.
        Each of <code>triggers</code> is a <code>cron</code>, a <code>webhook</code> or an <code>event</code>, and its runs act for you.
      </p>
      {Boolean(taken) && <Notice tone="warning">There is a pipeline named “{name}” already. This replaces its definition.</Notice>}
      {pipeline && taken === 0 && <Notice>A new name makes a new pipeline, and “{pipeline.name}” stays as it is.</Notice>}
      {problem && (
        <Notice tone="danger" action={wrong && <Button small onClick={() => goTo(wrong)}>Go to line</Button>}>
          {problem.line && <strong>Line {problem.line}: </strong>}
          {problem.text}
          {wrong && <pre className={styles.excerpt}>{lines[wrong - 1]}</pre>}
        </Notice>
      )}
    </FormDialog>
  );
}
