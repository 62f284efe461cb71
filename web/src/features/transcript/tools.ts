/** The arguments that say most about a call, best first, for the built-in tools and those of other agents. */
const telling = ["command", "pattern", "query", "title", "path", "file_path", "filePath", "url", "question", "goal", "prompt", "summary", "name", "text"];

export function textArgument(args: unknown, ...names: string[]): string | undefined {
  if (typeof args !== "object" || args === null) return undefined;
  return names.map((name) => (args as Record<string, unknown>)[name]).find((value) => typeof value === "string");
}

/** One line that says what a call is about. */
export function summarize(args: unknown): string {
  const patched = textArgument(args, "patch")?.matchAll(/^(?:\*\*\* (?:Add|Update|Delete) File: |\+\+\+ b\/)(.+)$/gm);
  const text = patched ? Array.from(patched, ([, path]) => path).join(", ") : (textArgument(args, ...telling) ?? JSON.stringify(args ?? {}));
  return text === "{}" ? "" : text.slice(0, 300).replace(/\s+/g, " ").trim();
}

/** A call's arguments as code: a command, a change or a new file where that is all there is to them, and otherwise JSON. */
export function present(args: unknown): { code: string; language?: string } {
  const only = (...names: string[]) => Object.keys(args ?? {}).every((name) => names.includes(name));
  const command = textArgument(args, "command");
  if (command !== undefined && only("command", "description")) return { code: command, language: "bash" };
  const patch = textArgument(args, "patch");
  if (patch !== undefined && only("patch")) return { code: patch, language: "diff" };

  const path = textArgument(args, "path", "file_path");
  const content = textArgument(args, "content");
  if (path && content !== undefined && only("path", "file_path", "content")) return { code: content, language: path.split(".").at(-1) };
  const [before, after] = [textArgument(args, "old_text", "old_string"), textArgument(args, "new_text", "new_string")];
  if (before !== undefined && after !== undefined && only("path", "file_path", "old_text", "old_string", "new_text", "new_string")) {
    return { code: `${before.replace(/^/gm, "- ")}\n${after.replace(/^/gm, "+ ")}`, language: "diff" };
  }
  return { code: JSON.stringify(args ?? {}, null, 2), language: "json" };
}

/** Output without a terminal's colour and cursor codes. */
export function plainOutput(output: string): string {
  return output.replace(/\u001b\[[0-9;?]*[A-Za-z]/g, "");
}

export function lastLines(output: string, count: number): string {
  return plainOutput(output.slice(-2000)).trimEnd().split("\n").slice(-count).join("\n");
}
