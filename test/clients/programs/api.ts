import assert from "node:assert/strict";

/** The server under test. */
export interface Target {
  url: string;
  token: string;
}

/** A message to send, and the fields to select from its run's events. */
export interface Job extends Target {
  conversationID: string;
  eventFields: string;
}

export interface RunEvent {
  seq: number;
  output?: string;
  isPartial?: boolean;
}

export interface Sent {
  sendMessage: { runs: { id: string }[] };
}

export interface Delivery {
  runEvents: RunEvent;
}

export interface Result<Data> {
  data?: Data | null;
  errors?: readonly unknown[];
}

export const httpURL = (target: Target) => `${target.url}/graphql`;
export const socketURL = (target: Target) => httpURL(target).replace(/^http/, "ws");
export const credentials = (target: Target) => ({ Authorization: `Bearer ${target.token}` });

export const sendMessage = (job: Job) => ({
  query: `mutation($id: ID!) { sendMessage(input: {conversationID: $id, text: "fix the failing test"}) { runs { id } } }`,
  variables: { id: job.conversationID },
});

export const runEvents = (job: Job, runID: string, after = 0) => ({
  query: `subscription($runID: ID!, $after: Int!) { runEvents(runID: $runID, after: $after) { ${job.eventFields} } }`,
  variables: { runID, after },
});

export function dataOf<Data>(result: Result<Data>): Data {
  assert.equal(result.errors, undefined);
  assert.ok(result.data);
  return result.data;
}

/** Reads an operation up to the server's word that it is complete. */
export async function collect<Data>(results: AsyncIterable<Result<Data>>): Promise<Data[]> {
  const all: Data[] = [];
  for await (const result of results) all.push(dataOf(result));
  return all;
}

export async function single<Data>(results: AsyncIterable<Result<Data>>): Promise<Data> {
  return only(await collect(results));
}

export function only<Item>(items: Item[]): Item {
  assert.equal(items.length, 1);
  assert.ok(items[0]);
  return items[0];
}
