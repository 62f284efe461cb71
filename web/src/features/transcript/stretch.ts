import type { RunRow } from "./rows";
import { splitMarkdown } from "./split";

/** Text or thinking that arrives in deltas. */
export class Stretch {
  private deltas: { seq: number; text: string }[] = [];
  private settled: RunRow[] = [];
  private rest = "";
  private shown: RunRow[] | undefined;

  constructor(
    readonly kind: "text" | "thinking",
    private readonly place: Pick<RunRow, "key" | "runID" | "subagent">,
  ) {}

  get empty(): boolean {
    return this.deltas.length === 0;
  }

  add(seq: number, text: string): void {
    this.deltas.push({ seq, text });
    this.rest += text;
    this.shown = undefined;
  }

  discard(from: number, to: number): void {
    if ((this.deltas.at(-1)?.seq ?? 0) < from) return;
    this.deltas = this.deltas.filter(({ seq }) => seq < from || seq > to);
    this.settled = [];
    this.rest = this.deltas.map(({ text }) => text).join("");
    this.shown = undefined;
  }

  rows(): RunRow[] {
    if (this.shown) return this.shown;
    const row = (text: string): RunRow => ({ ...this.place, key: `${this.place.key}:${this.settled.length}`, kind: this.kind, text });
    // Thinking is folded, and so is one row however long.
    if (this.kind === "text") {
      const { pieces, rest } = splitMarkdown(this.rest);
      for (const piece of pieces) this.settled.push(row(piece));
      this.rest = rest;
    }
    this.shown = /\S/.test(this.rest) ? [...this.settled, row(this.rest)] : [...this.settled];
    return this.shown;
  }
}
