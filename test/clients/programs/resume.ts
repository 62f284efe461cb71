// Follows a run with graphql-ws, and loses the connection on the way.
//
// The agent's commands stop at two named pipes in its worktree, which only this program opens.
// So the run is under way at the drop, some events happen with nobody connected, and others after the return.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { credentials, dataOf, only, runEvents, sendMessage, single, socketURL } from "./api.ts";
import type { Delivery, Job, RunEvent, Sent } from "./api.ts";
import { readInput, report } from "./io.ts";

interface Progress {
  run: { status: string };
  conversation: { worktrees: { path: string }[] };
}

const job = readInput() as Job;
const options = { url: socketURL(job), webSocketImpl: WebSocket, connectionParams: credentials(job), retryAttempts: 0 };

const bystander = createClient(options);
/** The events that each of the client's connections delivered. */
const connections: RunEvent[][] = [];
const statusAtGates: string[] = [];
let socket: WebSocket | undefined;

const client = createClient({
  ...options,
  lazy: false,
  retryAttempts: 1,
  retryWait: letTheRunMoveOn,
  on: {
    connected(opened) {
      socket = opened as WebSocket;
      connections.push([]);
    },
  },
});

const runID = only((await single(client.iterate<Sent>(sendMessage(job)))).sendMessage.runs).id;
const subscription = runEvents(job, runID);

await new Promise<void>((complete, error) => {
  client.subscribe<Delivery>(subscription, {
    next(result) {
      const event = dataOf(result).runEvents;
      connections.at(-1)?.push(event);
      // graphql-ws sends these same variables again when it reconnects.
      subscription.variables.after = event.seq;
      if (stopsAt(event, "first-gate")) socket?.terminate();
      if (stopsAt(event, "second-gate")) open("second-gate").catch(error);
    },
    error,
    complete,
  });
});
await client.dispose();
report({ runID, connections, statusAtGates });

async function letTheRunMoveOn(): Promise<void> {
  await open("first-gate");
  for await (const result of bystander.iterate<Delivery>(runEvents(job, runID))) {
    if (stopsAt(dataOf(result).runEvents, "second-gate")) return;
  }
  assert.fail("the run ended before its second gate");
}

function stopsAt(event: RunEvent, gate: string): boolean {
  return event.isPartial === true && event.output?.includes(gate) === true;
}

async function open(gate: string): Promise<void> {
  const { run, conversation } = await single(
    bystander.iterate<Progress>({
      query: `query($runID: ID!, $id: ID!) { run(id: $runID) { status } conversation(id: $id) { worktrees { path } } }`,
      variables: { runID, id: job.conversationID },
    }),
  );
  statusAtGates.push(run.status);
  await writeFile(join(only(conversation.worktrees).path, gate), "\n");
}
