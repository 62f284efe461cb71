import { MessagesSquare } from "lucide-react";
import { memo, useMemo, type Ref } from "react";
import { graphql, usePaged } from "../../api";
import type { Transcript } from "../../features/transcript/fold";
import { Prose } from "../../features/transcript/Prose";
import { RowContent } from "../../features/transcript/RowContent";
import { RowList, type RowListHandle } from "../../features/transcript/RowList";
import { messageRows, type MessageRow, type Row } from "../../features/transcript/rows";
import { Avatar, Button, cx, EmptyState, Notice, RelativeTime } from "../../ui";
import { RunEnding } from "./RunEnding";
import { RunHeading } from "./RunHeading";
import styles from "./Timeline.module.css";

const KeptMessagesQuery = graphql(`
  query ConversationKeptMessages($id: ID!, $before: ID, $after: Cursor) {
    conversation(id: $id) {
      id
      messages(first: 50, after: $after, where: { idLT: $before }, orderBy: { field: CREATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        edges { node { ...TranscriptMessage } }
      }
    }
  }
`);

interface TimelineProps {
  conversationID: string;
  transcript: Transcript;
  notes: boolean;
  ref: Ref<RowListHandle>;
}

export const Timeline = memo(function Timeline({ conversationID, transcript, notes, ref }: TimelineProps) {
  // Retention removes events, and keeps the messages that they told of.
  const kept = usePaged(KeptMessagesQuery, transcript.pruned ? { id: conversationID, before: transcript.firstMessageID } : null, ({ conversation }) => conversation?.messages);
  const earlier = useMemo(() => kept.data?.toReversed().flatMap(messageRows) ?? [], [kept.data]);
  const rows = useMemo(() => [...earlier, ...transcript.rows.filter(({ kind }) => notes || kind !== "note")], [earlier, transcript, notes]);

  if (rows.length === 0 && !transcript.pruned) return <EmptyState icon={MessagesSquare} title="Nothing has been said yet">The first message wakes an agent.</EmptyState>;
  return (
    <RowList
      ref={ref}
      rows={rows}
      atEnd
      render={(row, previous) => <TimelineRow row={row} headed={row.runID !== previous?.runID} />}
      header={
        transcript.pruned && (
          <Notice tone="neutral" action={kept.hasMore && <Button small pending={kept.loadingMore} onClick={kept.loadMore}>Earlier messages</Button>}>
            Retention has removed the older events, and kept their messages. {kept.error?.message}
          </Notice>
        )
      }
    />
  );
});

const TimelineRow = memo(function TimelineRow({ row, headed }: { row: Row; headed: boolean }) {
  if (row.kind === "message") return <MessagePiece row={row} />;
  return (
    <div className={cx(row.subagent && styles.subagent)}>
      {headed && <RunHeading runID={row.runID} />}
      <div className={styles.body}>{row.kind === "end" ? <RunEnding runID={row.runID} /> : <RowContent row={row} />}</div>
    </div>
  );
});

function MessagePiece({ row: { message, text, first } }: { row: MessageRow }) {
  const name = message.agent?.name ?? message.user?.name ?? (message.userID ? "A former member" : "Rouse");
  return (
    <>
      {first && (
        <div className={styles.heading}>
          <Avatar small name={name} agent={!message.userID} />
          <strong className="truncate">{name}</strong>
          <span className="small muted"><RelativeTime time={message.createdAt} /></span>
        </div>
      )}
      <div className={styles.body}>
        <div className={cx(!message.agent && styles.said)}><Prose text={text} /></div>
      </div>
    </>
  );
}
