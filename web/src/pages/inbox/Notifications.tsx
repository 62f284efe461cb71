import { BellOff, Check, CheckCheck } from "lucide-react";
import { Link } from "react-router";
import { graphql, useAction, useLiveQuery, usePaged, useResumable, useWorkspace } from "../../api";
import type { InboxNotificationFragment } from "../../gql/graphql";
import { Button, Card, cx, EmptyState, IconButton, LoadMore, QueryState, RelativeTime, Section } from "../../ui";
import styles from "./Inbox.module.css";

graphql(`
  fragment InboxNotification on Notification { id seq createdAt kind text subjectID conversationID readAt }
`);

const ListQuery = graphql(`
  query InboxNotifications($workspaceID: ID!, $after: Cursor) {
    workspace(id: $workspaceID) {
      id
      notifications(first: 30, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        edges { node { ...InboxNotification } }
      }
    }
  }
`);

const UnreadQuery = graphql(`
  query InboxUnread($workspaceID: ID!) {
    workspace(id: $workspaceID) { id notifications(first: 1, where: { readAtIsNil: true }) { totalCount } }
  }
`);

const NewSubscription = graphql(`
  subscription InboxNewNotifications($workspaceID: ID!, $after: Int!) {
    notifications(workspaceID: $workspaceID, after: $after) { seq }
  }
`);

const MarkReadMutation = graphql(`
  mutation InboxMarkRead($workspaceID: ID!, $ids: [ID!]) {
    markNotificationsRead(workspaceID: $workspaceID, ids: $ids)
  }
`);

export function Notifications() {
  const { workspaceID, paths } = useWorkspace();
  const list = usePaged(ListQuery, { workspaceID }, ({ workspace }) => workspace?.notifications);
  const unread = useLiveQuery(UnreadQuery, { workspaceID });
  const markRead = useAction(MarkReadMutation);
  useResumable(NewSubscription, { workspaceID }, {
    after: list.data && (list.data[0]?.seq ?? 0),
    pick: ({ notifications }) => notifications,
    onEvents() {
      list.refetch();
      unread.refetch();
    },
  });

  function addressOf({ kind, subjectID, conversationID }: InboxNotificationFragment): string {
    if (kind === "TICKET_ENDED") return paths.ticket(subjectID);
    if (kind === "PIPELINE_ENDED") return paths.pipelineRun(subjectID);
    if (kind === "BUDGET_THRESHOLD") return paths.spend;
    return conversationID ? paths.conversation(conversationID) : paths.pipelines;
  }

  const anyUnread = Boolean(unread.data?.workspace?.notifications.totalCount);
  return (
    <Section title="Notifications" actions={anyUnread && <Button small icon={CheckCheck} onClick={() => void markRead.run({ workspaceID })}>Mark all as read</Button>}>
      <QueryState query={list} empty={<Card flush><EmptyState icon={BellOff} title="No notifications">You are told here when work that you started ends or fails.</EmptyState></Card>}>
        {(notifications) => (
          <Card flush>
            <ul className={styles.list} aria-label="Notifications">
              {notifications.map((notification) => {
                const { id, text, createdAt, readAt } = notification;
                const read = () => void (readAt ?? markRead.run({ workspaceID, ids: [id] }));
                return (
                  <li key={id} className={cx(!readAt && styles.unread)}>
                    <Link to={addressOf(notification)} className="grow" onClick={read}>{!readAt && <span className="sr-only">Unread: </span>}{text}</Link>
                    <span className="small muted"><RelativeTime time={createdAt} /></span>
                    <span className={styles.mark}>{!readAt && <IconButton small icon={Check} label="Mark as read" onClick={read} />}</span>
                  </li>
                );
              })}
            </ul>
          </Card>
        )}
      </QueryState>
      <LoadMore paged={list} />
    </Section>
  );
}
