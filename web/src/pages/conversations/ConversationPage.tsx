import { ChevronLeft, FileDiff, MessagesSquare, PanelRight } from "lucide-react";
import { useRef, useState, useSyncExternalStore } from "react";
import { Navigate } from "react-router";
import { nodes, useLiveQuery, usePoll, useRouteID, useWorkspace } from "../../api";
import { RunDiff } from "../../features/diff";
import { Replay } from "../../features/transcript/Replay";
import type { RowListHandle } from "../../features/transcript/RowList";
import { paths as pathsOf } from "../../paths";
import { Button, ButtonLink, cx, Dialog, EmptyState, ErrorState, formatCost, IconButton, Loading, Notice, Page, useTitle } from "../../ui";
import { Changes } from "./Changes";
import { Composer } from "./Composer";
import styles from "./Conversation.module.css";
import { ConversationQuery, type Conversation } from "./data";
import { Details } from "./Details";
import { Dock } from "./Dock";
import { titleOf } from "./options";
import { ShowChanges } from "./RunEnding";
import { TakeOverButton } from "./TakeOver";
import { Timeline } from "./Timeline";
import { useTranscript } from "./useTranscript";

function onResize(listener: () => void) {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

export default function ConversationPage() {
  const id = useRouteID();
  const { workspaceID } = useWorkspace();
  const { data, error, refetch } = useLiveQuery(ConversationQuery, { id }, ["CONVERSATION_CHANGED", "GOAL_CHANGED", "PLAN_DECIDED", "ORCHESTRATION_CHANGED", "QUESTION_ASKED", "QUESTION_SETTLED", "APPROVAL_REQUESTED", "APPROVAL_DECIDED"]);
  const conversation = data?.conversation;

  if (!data && !error) return <Loading />;
  if (!data && error?.retryable) return <ErrorState error={error} onRetry={refetch} />;
  if (!conversation) return <Gone />;
  // Roles and approvals are those of the workspace in the address.
  if (conversation.workspaceID !== workspaceID) return <Navigate replace to={pathsOf(conversation.workspaceID).conversation(id)} />;
  return <OpenConversation key={id} conversation={conversation} refetch={refetch} />;
}

function Gone() {
  const { paths } = useWorkspace();
  useTitle("No such conversation");
  return (
    <EmptyState icon={MessagesSquare} title="No such conversation" action={<ButtonLink to={paths.conversations}>All conversations</ButtonLink>}>
      It may have been deleted.
    </EmptyState>
  );
}

function OpenConversation({ conversation, refetch }: { conversation: Conversation; refetch: () => void }) {
  const { can, paths } = useWorkspace();
  const { shown, whole, replaying, replayTo, deleted, error } = useTranscript(conversation, refetch);
  const list = useRef<RowListHandle>(null);
  const roomy = useSyncExternalStore(onResize, () => innerWidth >= 1200);
  const [details = roomy, setDetails] = useState<boolean>();
  const [notes, setNotes] = useState(false);
  const [allChanges, setAllChanges] = useState(false);
  const [changedBy, setChangedBy] = useState<string>();

  const title = titleOf(conversation.title, whole.rows.find((row) => row.kind === "message")?.text);
  useTitle(title);

  // No event tells that a run has stalled, that it waits for something else, or that another person paused it.
  usePoll({ refetch }, conversation.active.totalCount > 0);

  if (deleted) return <Gone />;
  const started = conversation.worktrees.length > 0;
  return (
    <Page width="fill">
      <div className={styles.header}>
        <ButtonLink small variant="ghost" icon={ChevronLeft} to={paths.conversations} aria-label="All conversations" title="All conversations" />
        <h1 className="grow truncate" title={title}>{title}</h1>
        {!replaying && (
          <span className={cx("small muted numeric", styles.cost)} title={whole.pruned ? "What the runs cost whose events are kept" : "What this conversation has cost"}>
            {whole.pruned && "Over "}{formatCost(whole.usage)}
          </span>
        )}
        {started && <Button small variant="ghost" icon={FileDiff} onClick={() => setAllChanges(true)}><span className={styles.wideOnly}>All changes</span></Button>}
        {started && can("MEMBER") && !conversation.takenOverAt && <TakeOverButton conversation={conversation} />}
        <IconButton small icon={PanelRight} label="Details" aria-expanded={details} onClick={() => setDetails(!details)} />
      </div>
      <div className={styles.panes}>
        <div className={styles.talk}>
          <div className={styles.timeline}>
            <ShowChanges value={setChangedBy}>
              {shown ? <Timeline ref={list} conversationID={conversation.id} transcript={shown} notes={notes} /> : <Replay seq={whole.seq} of={replayTo} />}
            </ShowChanges>
            {shown && replaying && <label className={styles.earlier}>Loading earlier events <progress value={whole.seq} max={replayTo} /></label>}
          </div>
          <div className={styles.foot}>
            {error && <Notice tone="danger" action={<Button small onClick={() => location.reload()}>Reload</Button>}>The transcript has stopped: {error.message}</Notice>}
            <Dock conversation={conversation} />
            {can("MEMBER") ? <Composer conversation={conversation} onSent={() => list.current?.toEnd()} /> : <p className="small muted">You can read this conversation. Writing in it takes a member.</p>}
          </div>
        </div>
        {details && <Details conversation={conversation} notes={notes} onNotes={setNotes} />}
      </div>
      {allChanges && (
        <Dialog wide title="All changes" onClose={() => setAllChanges(false)}>
          <Changes id={conversation.id} lastRunID={nodes(conversation.lastRun)[0]?.id} />
        </Dialog>
      )}
      {changedBy && (
        <Dialog wide title="Changes of this run" onClose={() => setChangedBy(undefined)}>
          <RunDiff revertable runID={changedBy} onReverted={() => setChangedBy(undefined)} />
        </Dialog>
      )}
    </Page>
  );
}
