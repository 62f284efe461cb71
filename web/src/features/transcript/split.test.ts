import { expect, test } from "vitest";
import { longest, splitMarkdown } from "./split";

function all(text: string): string[] {
  const { pieces, rest } = splitMarkdown(text);
  return [...pieces, rest];
}

test("a code block and a list item are not cut at their blank lines", () => {
  const code = `\`\`\`\`go\n${"x := 1\n\n```\n\n".repeat(200)}\`\`\`\`\n\n`;
  const item = `1. Step\n\n${"   more\n\n".repeat(300)}`;
  expect(all(`${code}${item}After`)).toEqual([code, item, "After"]);
});

test("a code block that is too long is closed and opened again", () => {
  const pieces = all(`\`\`\`go\n${"x := 1\n".repeat(5000)}\`\`\``);
  expect(pieces).toHaveLength(3);
  for (const piece of pieces) expect(piece).toMatch(/^```go\n(x := 1\n)+```$/);
  expect(pieces.join("").split("x := 1")).toHaveLength(5001);
});

test("an endless line is cut, and never inside a character", () => {
  const line = `a${"😀".repeat(20_000)}`;
  const pieces = all(line);
  expect(pieces.join("")).toBe(line);
  for (const piece of pieces) {
    expect(piece.length).toBeLessThanOrEqual(longest);
    expect(piece).not.toMatch(/\p{Surrogate}/u);
  }
});

test("the pieces do not depend on how the text arrived", () => {
  const text = `${"A paragraph.\n\n".repeat(400)}~~~\n${"code\n\n".repeat(3000)}~~~\n\n${"word ".repeat(6000)}`;
  const pieces: string[] = [];
  let rest = "";
  for (let at = 0; at < text.length; at += 97) {
    const split = splitMarkdown(rest + text.slice(at, at + 97));
    pieces.push(...split.pieces);
    rest = split.rest;
  }
  expect([...pieces, rest]).toEqual(all(text));
});
