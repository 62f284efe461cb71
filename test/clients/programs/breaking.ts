// Lists, for each candidate schema, what would break a client of the released one.
import { readFileSync } from "node:fs";
import { assertValidSchema, buildSchema, findBreakingChanges } from "graphql";
import { readInput, report } from "./io.ts";

const { released, candidates } = readInput() as { released: string; candidates: string[] };

function load(path: string) {
  const schema = buildSchema(readFileSync(path, "utf8"));
  assertValidSchema(schema);
  return schema;
}

const before = load(released);
report(candidates.map((path) => findBreakingChanges(before, load(path)).map((change) => change.description)));
