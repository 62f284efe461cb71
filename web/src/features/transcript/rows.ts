import type { TranscriptMessageFragment as Message } from "../../gql/graphql";
import { splitMarkdown } from "./split";

export interface ToolRow {
  kind: "tool";
  name: string;
  arguments: unknown;
  output: string;
  state: "running" | "done" | "failed";
}

export type RunContent =
  | { kind: "text" | "thinking"; text: string }
  | ToolRow
  | { kind: "error"; text: string; code?: string | null }
  | { kind: "violation"; text: string; inferred: boolean }
  | { kind: "note"; topic: string; text: string }
  | { kind: "end" };

export type RunRow = RunContent & { key: string; runID: string; subagent: boolean };

/** A long message has several rows, each with a piece of its text. */
export interface MessageRow {
  kind: "message";
  key: string;
  runID?: undefined;
  message: Message;
  text: string;
  first: boolean;
}

/** One item of the list. A row never changes: a new one with the same key takes its place. */
export type Row = RunRow | MessageRow;

export function messageRows(message: Message): MessageRow[] {
  const { pieces, rest } = splitMarkdown(message.text);
  return [...pieces, rest].map((text, index) => ({ kind: "message", key: `${message.id}:${index}`, message, text, first: index === 0 }));
}
