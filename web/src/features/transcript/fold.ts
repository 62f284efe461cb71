import type { TranscriptEventFragment as RunEvent, TranscriptMessageFragment as Message } from "../../gql/graphql";
import { messageRows, type Row, type RunContent, type RunRow, type ToolRow } from "./rows";
import { Stretch } from "./stretch";

/** A step of a conversation, or an event of one run under its own number. */
export interface Step {
  seq: number;
  message?: Message | null;
  event?: RunEvent | null;
}

export interface Transcript {
  /** The number of the last step in it. */
  seq: number;
  rows: Row[];
  usage: { costMicros: number; priced: boolean };
  /** Whether retention removed steps before these. */
  pruned: boolean;
  /** Messages before this one are not in the rows. */
  firstMessageID: string | undefined;
}

interface OpenRun {
  /** Whether its first event was seen. */
  whole: boolean;
  /** Its stretches in order, with null where something ended one. */
  flow: (Stretch | null)[];
  /** The calls with no final result, and where their rows are. */
  calls: Map<string, { index: number; row: RunRow & ToolRow }>;
}

/** How much of a running tool's output is kept. Its final result replaces it. */
export const maxPartialOutput = 50_000;

/** Folds steps into rows, ordered by first event, by the rules of the server's `Run.transcript`. */
export class Fold {
  private readonly entries: (Row | Stretch)[] = [];
  private readonly runs = new Map<string, OpenRun>();
  private readonly subagents = new Set<string>();
  private usage = { costMicros: 0, priced: true };
  private reply: Message | undefined;
  private firstMessageID: string | undefined;

  /** The steps begin after `seq`. `pruned` says that the earlier ones are gone. */
  constructor(
    private seq = 0,
    private readonly pruned = seq > 0,
  ) {}

  add({ seq, message, event }: Step): void {
    if (seq <= this.seq) return;
    this.seq = seq;
    if (event) this.addEvent(event);
    if (!message) return;
    this.firstMessageID ??= message.id;
    // A reply repeats what its run has streamed, and comes just before that run's end.
    if (message.agent) this.reply = message;
    else this.entries.push(...messageRows(message));
  }

  /** Takes time in the number of rows, so call it once for a batch of steps. */
  read(): Transcript {
    const rows: Row[] = [];
    for (const entry of this.entries) {
      if (entry instanceof Stretch) for (const row of entry.rows()) rows.push(row);
      else rows.push(entry);
    }
    return { seq: this.seq, rows, usage: this.usage, pruned: this.pruned, firstMessageID: this.firstMessageID };
  }

  private addEvent(event: RunEvent): void {
    const { runID, seq } = event;
    const run: OpenRun = this.runs.get(runID) ?? { whole: seq === 1, flow: [], calls: new Map() };
    this.runs.set(runID, run);
    const place = { key: `${runID}:${seq}`, runID, subagent: this.subagents.has(runID) };
    const interrupt = (content: RunContent) => {
      run.flow.push(null);
      this.entries.push({ ...place, ...content });
    };

    switch (event.__typename) {
      case "TextEvent":
      case "ThinkingEvent": {
        if (event.text === "") break;
        const kind = event.__typename === "TextEvent" ? "text" : "thinking";
        let stretch = run.flow.at(-1);
        if (stretch?.kind !== kind) {
          stretch = new Stretch(kind, place);
          run.flow.push(stretch);
          this.entries.push(stretch);
        }
        stretch.add(seq, event.text);
        break;
      }
      case "ToolCallEvent": {
        const call: ToolRow = { kind: "tool", name: event.name, arguments: event.arguments, output: "", state: "running" };
        run.calls.set(event.callID, { index: this.entries.length, row: { ...place, ...call } });
        interrupt(call);
        break;
      }
      case "ToolResultEvent": {
        const call = run.calls.get(event.callID);
        if (!call) break;
        if (event.isPartial) {
          call.row = { ...call.row, output: (call.row.output + event.output).slice(-maxPartialOutput) };
        } else {
          call.row = { ...call.row, output: event.output, state: event.isError ? "failed" : "done" };
          run.calls.delete(event.callID);
          run.flow.push(null);
        }
        this.entries[call.index] = call.row;
        break;
      }
      case "UsageEvent":
        this.usage = { costMicros: this.usage.costMicros + event.usage.costMicros, priced: this.usage.priced && event.usage.priced };
        break;
      case "ErrorEvent":
        interrupt({ kind: "error", text: event.message, code: event.code });
        break;
      case "SandboxViolationEvent":
        interrupt({ kind: "violation", text: event.message, inferred: event.inferred });
        break;
      case "DebugEvent":
        if (event.discard) discard(run, event.discard.from, event.discard.to);
        // What follows these is a new answer.
        if (event.kind === "steering" || event.kind === "reminder") run.flow.push(null);
        if (event.kind === "subagent") this.subagents.add(event.message.slice(event.message.lastIndexOf(" ") + 1));
        this.entries.push({ ...place, kind: "note", topic: event.kind, text: event.message });
        break;
      case "DoneEvent":
        if (this.reply && this.pruned && !run.whole) {
          // Retention took the start of its text, which the reply still has.
          for (const stretch of run.flow) if (stretch?.kind === "text") stretch.discard(0, seq);
          this.entries.push(...messageRows(this.reply));
        }
        this.reply = undefined;
        interrupt({ kind: "end" });
        this.runs.delete(runID);
    }
  }
}

function discard(run: OpenRun, from: number, to: number): void {
  for (const stretch of run.flow) stretch?.discard(from, to);
  run.flow = run.flow.filter((stretch) => !stretch?.empty);
}
