import { MessagesSquare, Plus, SearchX } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { graphql, nodes, runChanges, usePaged, useWorkspace } from "../../api";
import { Avatar, Badge, Button, Card, EmptyState, humanize, Input, LoadMore, Page, PageHeader, QueryState, RelativeTime, RunStatus, useSettled } from "../../ui";
import styles from "./Conversations.module.css";
import { NewConversation } from "./NewConversation";
import { titleOf } from "./options";

const ListQuery = graphql(`
  query ConversationList($workspaceID: ID!, $where: ConversationWhereInput, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      conversations(first: 30, after: $after, where: $where, orderBy: { field: CREATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        edges {
          node {
            id
            createdAt
            title
            mode
            ticketID
            pipelineRunID
            takenOverAt
            messages(first: 1) { edges { node { id text } } }
            runs(last: 1, where: { spawnedByIDIsNil: true }) {
              edges { node { id status liveness endReason errorFamily paused checksPassed summary agent { id name } } }
            }
          }
        }
      }
    }
  }
`);

export default function ConversationsPage() {
  const { workspaceID, can, paths } = useWorkspace();
  const [starting, setStarting] = useState(false);
  const [typed, setTyped] = useState("");
  const search = useSettled(typed.trim());

  const where = search ? { or: [{ titleContainsFold: search }, { hasMessagesWith: [{ textContainsFold: search }] }] } : null;
  const list = usePaged(ListQuery, { workspaceID, where }, ({ workspace }) => workspace?.conversations, runChanges);
  const empty = search ? (
    <EmptyState icon={SearchX} title="Nothing matches">No title or message has “{search}”.</EmptyState>
  ) : (
    <EmptyState icon={MessagesSquare} title="No conversations yet">A message wakes an agent, which works in a worktree of its own. Your checkout stays as it is.</EmptyState>
  );

  return (
    <Page>
      <PageHeader title="Conversations" actions={can("MEMBER") && <Button variant="primary" icon={Plus} onClick={() => setStarting(true)}>New conversation</Button>} />
      <div className="stack">
        <Input type="search" label="Search conversations" hideLabel placeholder="Search titles and messages" maxLength={200} className={styles.search} value={typed} onValue={setTyped} />
        <QueryState query={list} empty={empty}>
          {(conversations) => (
            <Card flush>
              <ul className={styles.list} aria-label="Conversations">
                {conversations.map(({ id, createdAt, title, mode, ticketID, pipelineRunID, takenOverAt, messages, runs }) => {
                  const [run] = nodes(runs);
                  return (
                    <li key={id}>
                      <Link to={paths.conversation(id)} className={styles.item}>
                        <Avatar agent name={run?.agent.name ?? "·"} />
                        <div className={styles.words}>
                          <p className="truncate"><strong>{titleOf(title, nodes(messages)[0]?.text)}</strong></p>
                          <p className="truncate small muted">{run ? [run.agent.name, run.summary?.replace(/```\w*|`|\*\*|^#+ /gm, "").slice(0, 300)].filter(Boolean).join(": ") : "No runs yet"}</p>
                        </div>
                        <div className={styles.facts}>
                          {ticketID ? <Badge>Ticket</Badge> : pipelineRunID && <Badge>Pipeline</Badge>}
                          {mode !== "CHAT" && <Badge>{humanize(mode)}</Badge>}
                          {takenOverAt && <Badge tone="warning">Taken over</Badge>}
                          {run && <RunStatus run={run} />}
                          <span className="small muted numeric"><RelativeTime time={createdAt} /></span>
                        </div>
                      </Link>
                    </li>
                  );
                })}
              </ul>
            </Card>
          )}
        </QueryState>
        <LoadMore paged={list} />
      </div>
      {starting && <NewConversation onClose={() => setStarting(false)} />}
    </Page>
  );
}
