// Sends a message and follows its run with subscriptions-transport-ws.
import { SubscriptionClient } from "subscriptions-transport-ws";
import type { OperationOptions } from "subscriptions-transport-ws";
import WebSocket from "ws";
import { credentials, dataOf, only, runEvents, sendMessage, socketURL } from "./api.ts";
import type { Delivery, Job, Result, Sent } from "./api.ts";
import { readInput, report } from "./io.ts";

const job = readInput() as Job;
const client = new SubscriptionClient(socketURL(job), { connectionParams: credentials(job) }, WebSocket);

function request<Data>(operation: OperationOptions): Promise<Data[]> {
  return new Promise((resolve, error) => {
    const all: Data[] = [];
    client.request(operation).subscribe({
      next: (result) => all.push(dataOf(result as Result<Data>)),
      error,
      complete() {
        resolve(all);
      },
    });
  });
}

const runID = only(only(await request<Sent>(sendMessage(job))).sendMessage.runs).id;
const follow = async (after: number) => (await request<Delivery>(runEvents(job, runID, after))).map((data) => data.runEvents);

report({ runID, events: await follow(0), afterSecond: await follow(2) });
client.close();
