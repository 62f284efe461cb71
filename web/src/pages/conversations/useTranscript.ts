import { useState } from "react";
import { graphql, query, useResumable } from "../../api";
import type { Step } from "../../features/transcript/fold";
import { createLiveFold, type LiveFold } from "../../features/transcript/live";
import type { ConversationEventsSubscription } from "../../gql/graphql";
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

const pick = ({ conversationEvents }: ConversationEventsSubscription) => conversationEvents;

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

/** How many steps are shown first, while those of a longer conversation replay from its start. */
const previewSteps = 500;

/** Follows a conversation. `shown` is undefined until there is an end to show, and `whole` is complete once `replaying` is false. */
export function useTranscript(conversation: Conversation, onRunsChanged: () => void) {
  const { id } = conversation;
  const [{ fold, tail, replayTo }] = useState(() => {
    const { lastSeq } = conversation;
    const fold = foldOf(conversation);
    const long = lastSeq - Math.max(fold.store.get().seq, conversation.prunedSeq) > 2 * previewSteps;
    return { fold, tail: createLiveFold(long ? lastSeq - previewSteps : 0, false), replayTo: lastSeq };
  });
  const whole = useStore(fold.store);
  const preview = useStore(tail.store);
  const [caughtUp, setCaughtUp] = useState(false);
  if (!caughtUp && whole.seq >= Math.max(replayTo, preview.seq)) setCaughtUp(true);

  const feed = (into: LiveFold) => (steps: Step[]) => {
    into.add(steps);
    if (steps.some(({ seq, event }) => seq > replayTo && (!event || eventful.has(event.__typename)))) onRunsChanged();
  };
  useResumable(EventsSubscription, { id }, { after: caughtUp || preview.seq === 0 ? undefined : preview.seq, pick, onEvents: feed(tail) });
  const { done, error } = useResumable(EventsSubscription, { id }, {
    after: whole.seq,
    pick,
    onEvents: feed(fold),
    async onPruned() {
      const prunedSeq = (await query(ConversationQuery, { id })).conversation?.prunedSeq ?? 0;
      fold.skipTo(prunedSeq);
      return prunedSeq;
    },
  });

  const replaying = !caughtUp && !error;
  const shown = replaying ? (preview.seq >= replayTo ? preview : undefined) : whole;
  return { shown, whole, replaying, replayTo, deleted: done, error };
}
