// Sends a message and follows its run with graphql-sse.
import { createClient } from "graphql-sse";
import { collect, credentials, httpURL, only, runEvents, sendMessage, single } from "./api.ts";
import type { Delivery, Job, Sent } from "./api.ts";
import { readInput, report } from "./io.ts";

const job = readInput() as Job;
const client = createClient({ url: httpURL(job), headers: credentials(job), retryAttempts: 0 });

const runID = only((await single(client.iterate<Sent>(sendMessage(job)))).sendMessage.runs).id;
const follow = async (after: number) =>
  (await collect(client.iterate<Delivery>(runEvents(job, runID, after)))).map((data) => data.runEvents);

report({ runID, events: await follow(0), afterSecond: await follow(2) });
