import { useMemo, useState } from "react";
import { graphql, useLiveQuery, useResumable } from "../../api";
import { useStore } from "../../store";
import { Card, Checkbox, EmptyState, formatCost, Notice, QueryState } from "../../ui";
import { createLiveFold } from "./live";
import { Replay } from "./Replay";
import { RowContent } from "./RowContent";
import { RowList } from "./RowList";
import styles from "./Transcript.module.css";

const ExtentQuery = graphql(`
  query RunTranscriptExtent($runID: ID!) {
    run(id: $runID) { id lastSeq endedAt eventsPrunedAt }
  }
`);

const EventsSubscription = graphql(`
  subscription RunTranscriptEvents($runID: ID!, $after: Int!) {
    runEvents(runID: $runID, after: $after) { ...TranscriptEvent }
  }
`);

const removed = <Notice tone="neutral">Retention has removed this run's events. Its summary and usage are kept.</Notice>;

/** One run's events, live. */
export function RunTranscript({ runID }: { runID: string }) {
  return (
    <QueryState query={useLiveQuery(ExtentQuery, { runID })}>
      {({ run }) => {
        if (!run) return <EmptyState title="This run no longer exists" />;
        return run.eventsPrunedAt ? removed : <Events key={runID} runID={runID} lastSeq={run.lastSeq} ended={Boolean(run.endedAt)} />;
      }}
    </QueryState>
  );
}

function Events({ runID, lastSeq, ended }: { runID: string; lastSeq: number; ended: boolean }) {
  const [opened] = useState(() => ({ fold: createLiveFold(), lastSeq, ended }));
  const [notes, setNotes] = useState(false);
  const [height, setHeight] = useState(120);
  const transcript = useStore(opened.fold.store);
  const { done, error } = useResumable(EventsSubscription, { runID }, {
    after: 0,
    pick: ({ runEvents }) => ({ seq: runEvents.seq, event: runEvents }),
    onEvents: opened.fold.add,
  });
  const rows = useMemo(() => transcript.rows.filter(({ kind }) => kind !== "end" && (notes || kind !== "note")), [transcript, notes]);

  if (error?.code === "PRUNED") return removed;
  if (!error && transcript.seq < opened.lastSeq) return <Replay seq={transcript.seq} of={opened.lastSeq} />;
  return (
    <div className="stack">
      {error && <Notice tone="danger">The transcript has stopped: {error.message}</Notice>}
      <Card flush>
        {rows.length === 0 ? (
          <EmptyState title={done ? "The agent said and did nothing" : "Nothing yet"} />
        ) : (
          <div className={styles.framed} style={{ height: Math.ceil(height) }}>
            <RowList rows={rows} atEnd={!opened.ended} onHeight={setHeight} render={(row) => row.kind !== "message" && <RowContent row={row} />} />
          </div>
        )}
      </Card>
      <div className="row">
        <div className="grow"><Checkbox label="Show debug notes" checked={notes} onValue={setNotes} /></div>
        {!done && <span className="small muted">{formatCost(transcript.usage)} so far</span>}
      </div>
    </div>
  );
}
