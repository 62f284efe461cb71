export interface Suggestion {
  /** What is put in the text. */
  value: string;
  detail: string;
}

export interface Completion {
  /** Where the word that is being typed starts. */
  start: number;
  suggestions: Suggestion[];
}

export const commands: Suggestion[] = [
  { value: "/todo", detail: "Show or edit the to-do list: TEXT, done N, remove N, clear" },
  { value: "/compact", detail: "Fold older messages into a summary" },
  { value: "/plan", detail: "Switch to Plan mode, and plan this task" },
  { value: "/goal", detail: "Work until the goal is met. Takes --budget 20" },
  { value: "/loop", detail: "Repeat until stopped. Takes --every 30m and --budget 20" },
];

/** Those that start with what was typed, and then those that hold it elsewhere. */
function matching(all: Suggestion[], typed: string): Suggestion[] {
  const place = ({ value }: Suggestion) => value.toLowerCase().indexOf(typed.slice(1).toLowerCase(), 1);
  return [...all.filter((one) => place(one) === 1), ...all.filter((one) => place(one) > 1)].slice(0, 50);
}

/** What could finish the mention or the command that ends at the caret. */
export function complete(text: string, caret: number, mentions: Suggestion[], slashes: Suggestion[]): Completion | undefined {
  const before = text.slice(0, caret);
  // A command is the first word, after any mentions.
  const command = /^\s*(?:@\S+\s+)*(\/\S*)$/.exec(before.length < 1000 ? before : "")?.[1];
  const typed = command ?? /(?<![\p{L}\p{N}@/`])@(?:[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]{0,63})?$/u.exec(before.slice(-70))?.[0];
  // After a space, Enter must send: the name before it may be whole.
  if (typed === undefined || typed.endsWith(" ")) return undefined;
  const suggestions = matching(command ? slashes : mentions, typed).filter(({ value }) => !typed.includes(" ") || value.toLowerCase().startsWith(typed.toLowerCase()));
  return suggestions.length > 0 ? { start: caret - typed.length, suggestions } : undefined;
}

/** The text with a suggestion in place of the word at the caret, and the new caret. */
export function accept(text: string, caret: number, start: number, value: string): { text: string; caret: number } {
  return { text: `${text.slice(0, start)}${value} ${text.slice(caret).replace(/^[\p{L}\p{N}_-]* ?/u, "")}`, caret: start + value.length + 1 };
}
