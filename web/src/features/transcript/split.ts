/** A piece ends at the first paragraph break past this many characters. */
const shortest = 1500;
/** With no such break, it ends here. */
export const longest = 12_000;

const fenceLine = /^( {0,8})(`{3,20}(?=[^`]*$)|~{3,20})(.{0,80})$/;

/** Cuts the first piece off Markdown, or returns undefined if all of it is one piece so far. */
function cut(text: string): [piece: string, rest: string] | undefined {
  let fence: { line: string; indent: string; marker: string } | undefined;
  let afterBlank = false;
  for (let start = 0; start < text.length; ) {
    // An indented line may belong to the list item before it.
    if (start >= shortest && afterBlank && !fence && /\S/.test(text.charAt(start))) return [text.slice(0, start), text.slice(start)];

    const newline = text.indexOf("\n", start);
    if ((newline < 0 ? text.length : newline) > longest) {
      const end = start >= shortest ? start : endOfWord(text);
      const [piece, rest] = [text.slice(0, end), text.slice(end)];
      return fence ? [`${piece.replace(/\n$/, "")}\n${fence.indent}${fence.marker}`, `${fence.line}\n${rest}`] : [piece, rest];
    }
    if (newline < 0) break;

    const line = text.slice(start, newline).trimEnd();
    const [, indent = "", marker, info] = fenceLine.exec(line) ?? [];
    if (marker && !fence) fence = { line, indent, marker };
    else if (fence && marker?.startsWith(fence.marker) && !info) fence = undefined;
    afterBlank = line === "";
    start = newline + 1;
  }
  return undefined;
}

function endOfWord(text: string): number {
  const space = text.lastIndexOf(" ", longest - 1);
  if (space >= shortest) return space + 1;
  return /[\uDC00-\uDFFF]/.test(text.charAt(longest)) ? longest - 1 : longest;
}

/**
 * Splits Markdown into pieces that can be rendered apart. Text that is added later changes only `rest`,
 * so a growing answer is never parsed again from its start. A code block that is cut is closed and opened again.
 */
export function splitMarkdown(text: string): { pieces: string[]; rest: string } {
  const pieces: string[] = [];
  let rest = text;
  for (let next = cut(rest); next; next = cut(rest)) {
    pieces.push(next[0]);
    rest = next[1];
  }
  return { pieces, rest };
}
