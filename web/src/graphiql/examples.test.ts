import { buildSchema, getOperationAST, getVariableValues, parse, validate } from "graphql";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { examples } from "./examples";

const dir = new URL("../../../schema/", import.meta.url);
const files = readdirSync(dir).filter((name) => name.endsWith(".graphql"));
const schema = buildSchema(files.map((name) => readFileSync(new URL(name, dir), "utf8")).join("\n"));

test.each(examples({}))("example %# and its variables are valid", ({ query, variables = "{}" }) => {
  const document = parse(query);
  expect(validate(schema, document)).toEqual([]);
  expect(getVariableValues(schema, getOperationAST(document)?.variableDefinitions ?? [], JSON.parse(variables) as Record<string, unknown>).errors).toBeUndefined();
});
