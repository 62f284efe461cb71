import { useState } from "react";
import { graphql, query, useResumable } from "../../api";
import { createLiveFold, type LiveFold } from "../../features/transcript/live";
import { useStore } from "../../store";
import { ConversationQuery, type Conversation } from "./data";

const EventsSubscription = graphql(`
  subscription ConversationEvents($id: ID!, $after: Int!) {
    conversationEvents(conversationID: $id, after: $after) {
      seq
      message { ...TranscriptMessage }
      event { ...TranscriptEvent }
    }
  }
`);

/** The folds of the last few conversations that were open, oldest first, so that going back to one replays nothing. */
const recent = new Map<string, LiveFold>();
const maxRecent = 4;

function foldOf({ id, prunedSeq }: Conversation): LiveFold {
  const fold = recent.get(id) ?? createLiveFold(prunedSeq);
  recent.delete(id);
  recent.set(id, fold);
  for (const old of [...recent.keys()].slice(0, -maxRecent)) recent.delete(old);
  return fold;
}

/** The events after which a run's state, or its cost, may differ. */
const eventful = new Set(["UsageEvent", "DebugEvent", "DoneEvent"]);

/** Follows a conversation. `replayTo` is the number that it had reached when it was opened. */
export function useTranscript(conversation: Conversation, onRunsChanged: () => void) {
  const { id } = conversation;
  const [{ fold, replayTo }] = useState(() => ({ fold: foldOf(conversation), replayTo: conversation.lastSeq }));
  const transcript = useStore(fold.store);
  const { done, error } = useResumable(EventsSubscription, { id }, {
    after: transcript.seq,
    pick: ({ conversationEvents }) => conversationEvents,
    onEvents(steps) {
      fold.add(steps);
      if (steps.some(({ seq, event }) => seq > replayTo && (!event || eventful.has(event.__typename)))) onRunsChanged();
    },
    async onPruned() {
      const prunedSeq = (await query(ConversationQuery, { id })).conversation?.prunedSeq ?? 0;
      fold.skipTo(prunedSeq);
      return prunedSeq;
    },
  });
  return { transcript, replayTo, deleted: done, error };
}
