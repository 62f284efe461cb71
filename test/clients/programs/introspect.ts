// Builds a schema from introspection, as editors and code generators do, and checks operations against it.
import { buildClientSchema, getIntrospectionQuery, parse, validate, validateSchema } from "graphql";
import type { IntrospectionQuery } from "graphql";
import { credentials, dataOf, httpURL, runEvents, sendMessage } from "./api.ts";
import type { Job, Result } from "./api.ts";
import { readInput, report } from "./io.ts";

const job = readInput() as Job;

const response = await fetch(httpURL(job), {
  method: "POST",
  headers: { ...credentials(job), "Content-Type": "application/json" },
  body: JSON.stringify({ query: getIntrospectionQuery() }),
});
const schema = buildClientSchema(dataOf((await response.json()) as Result<IntrospectionQuery>));

report({
  schemaErrors: validateSchema(schema),
  operationErrors: [sendMessage(job), runEvents(job, "")].flatMap(({ query }) => validate(schema, parse(query))),
  subscriptions: Object.keys(schema.getSubscriptionType()?.getFields() ?? {}),
});
