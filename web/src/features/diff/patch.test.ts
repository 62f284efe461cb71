import { expect, test } from "vitest";
import { parseLines, splitPatch } from "./patch";

test("files are found under awkward names, and a file's content starts no other", () => {
  const patch = [
    "diff --git a/a b/c.txt b/a b/c.txt",
    "@@ -0,0 +1 @@",
    "+x\rdiff --git a/forged b/forged",
    'diff --git "a/caf\\303\\251\\t\\"" "b/caf\\303\\251\\t\\""',
    "diff --git a/old b/new name",
    "rename from old",
    "rename to new name",
  ];
  expect([...splitPatch(patch.join("\n")).keys()]).toEqual(["a b/c.txt", 'café\t"', "new name"]);
});

test("lines are numbered, and one that looks like a header is still a change", () => {
  const part = ["diff --git a/q b/q", "--- a/q", "+++ b/q", "@@ -7,2 +9,2 @@ f", " same", "--- comment", "+++ x", "\\ No newline at end of file", ""];
  expect(parseLines(part.join("\n"))).toEqual([
    { kind: "hunk", text: "@@ -7,2 +9,2 @@ f" },
    { kind: "context", text: "same", before: 7, after: 9 },
    { kind: "removed", text: "-- comment", before: 8 },
    { kind: "added", text: "++ x", after: 10 },
    { kind: "remark", text: "No newline at end of file" },
  ]);
});
