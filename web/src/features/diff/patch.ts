export interface Line {
  kind: "hunk" | "added" | "removed" | "context" | "remark";
  text: string;
  /** Its number before and after the change. */
  before?: number;
  after?: number;
}

const escapes: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Undoes git's quoting of a path, which writes bytes in octal. */
function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(/((?:\\[0-7]{3})+)|\\(.)/g, (_, octal: string | undefined, letter: string) => {
    if (!octal) return escapes[letter] ?? letter;
    return new TextDecoder().decode(Uint8Array.from(octal.split("\\").slice(1), (digits) => parseInt(digits, 8)));
  });
}

/** Each file's part of a git patch, by its new path. */
export function splitPatch(patch: string): Map<string, string> {
  const files = new Map<string, string>();
  // Only a line feed ends a line here: a file's own carriage return must not start a header.
  for (const part of `\n${patch}`.split("\ndiff --git ").slice(1)) {
    const [names = ""] = part.split("\n", 1);
    const renamed = /\n(?:rename|copy) to ([^\n]+)/.exec(part)?.[1];
    // Without a rename the header names one path twice, so spaces in it cannot mislead.
    const path = renamed ? unquote(renamed) : unquote(names.slice((names.length + 1) / 2)).slice("b/".length);
    // A file that became a link has two parts.
    files.set(path, `${files.get(path) ?? ""}diff --git ${part}\n`);
  }
  return files;
}

/** The lines of one file's part. */
export function parseLines(part: string): Line[] {
  const lines: Line[] = [];
  let at: { before: number; after: number } | undefined;
  for (const line of part.split("\n")) {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (hunk) {
      at = { before: Number(hunk[1]), after: Number(hunk[2]) };
      lines.push({ kind: "hunk", text: line });
    } else if (line.startsWith("diff --git ")) at = undefined;
    else if (!at) {
      if (/^(old|new) mode /.test(line)) lines.push({ kind: "remark", text: line });
    } else if (line.startsWith("+")) lines.push({ kind: "added", text, after: at.after++ });
    else if (line.startsWith("-")) lines.push({ kind: "removed", text, before: at.before++ });
    else if (line.startsWith(" ")) lines.push({ kind: "context", text, before: at.before++, after: at.after++ });
    else if (line.startsWith("\\")) lines.push({ kind: "remark", text: text.trim() });
  }
  return lines;
}
