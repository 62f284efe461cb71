import { graphql, useLiveQuery, useWorkspace } from "../../api";
import { DiffView, FetchHint } from "../../features/diff";
import { QueryState } from "../../ui";

const DiffQuery = graphql(`
  query ConversationDiff($id: ID!) {
    conversation(id: $id) { id diff { ...DiffView } }
  }
`);

/** All that a conversation has changed. */
export function Changes({ id, lastRunID }: { id: string; lastRunID: string | undefined }) {
  const { can } = useWorkspace();
  return (
    <QueryState query={useLiveQuery(DiffQuery, { id }, ["AGENT_RUN_COMPLETED", "CONVERSATION_CHANGED"])}>
      {({ conversation }) => {
        const diff = conversation?.diff ?? { repos: [] };
        return (
          <div className="stack">
            {lastRunID && diff.repos.length > 0 && can("MEMBER") && <div className="row"><FetchHint runID={lastRunID} /></div>}
            <DiffView diff={diff} />
          </div>
        );
      }}
    </QueryState>
  );
}
