import { Link } from "react-router";
import { graphql, useLive, useWorkspace } from "../../api";
import { Tree } from "../../features/graph";
import type { RunRelation } from "../../gql/graphql";
import { formatCost, Notice, RunStatus, Section } from "../../ui";
import styles from "./Runs.module.css";
import { wakeReasons } from "./words";

const TreeSubscription = graphql(`
  subscription RunPageTree($runID: ID!) {
    runTree(runID: $runID) {
      aboveID relation
      run { id attempt wakeReason endedAt ...RunState agent { id name } usage { costMicros priced } }
    }
  }
`);

const relations: Partial<Record<RunRelation, string>> = { SUBAGENT: "Subagent", RETRY: "Retry" };

/** The runs around one. A run that stands alone has nothing to draw. */
export function RunTree({ runID }: { runID: string }) {
  const { paths } = useWorkspace();
  const { data, error } = useLive(TreeSubscription, { runID });
  if (error) return <Notice tone="warning">The run tree could not be loaded: {error.message}</Notice>;
  if (!data || data.runTree.length < 2) return null;
  return (
    <Section title="Run tree">
      <div className={styles.tree}>
        <Tree label="Run tree" items={data.runTree} place={({ run, aboveID }) => [run.id, aboveID]} current={runID}>
          {({ run, relation }) => {
            const name = `${run.agent.name} · ${relation === "ATTEMPT" ? `Attempt ${run.attempt + 1}` : (relations[relation] ?? wakeReasons[run.wakeReason])}`;
            return (
              <>
                <span className="grow">{run.id === runID ? <strong>{name}</strong> : <Link to={paths.run(run.id)}>{name}</Link>}</span>
                {run.endedAt && <span className="small muted numeric">{formatCost(run.usage)}</span>}
                <RunStatus run={run} />
              </>
            );
          }}
        </Tree>
      </div>
    </Section>
  );
}
