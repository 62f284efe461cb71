import { setTimeout as sleep } from "node:timers/promises";
import { isTemporary, request } from "./client";
import { graphql } from "./gql";

const RunEvents = graphql(`
  subscription RunEvents($runID: ID!, $after: Int!) {
    runEvents(runID: $runID, after: $after) {
      __typename
      seq
      ... on TextEvent { text }
      ... on ToolCallEvent { name }
      ... on ErrorEvent { message }
      ... on DoneEvent { status }
    }
  }
`);

const retries = 60;

/** Yields each of a run's events once, in order, however often the connection drops. */
export async function* follow(runID: string) {
  let after = 0;
  for (let failures = 0; ; failures++) {
    try {
      for await (const { runEvents: event } of request(RunEvents, { runID, after })) {
        after = event.seq;
        failures = 0;
        yield event;
      }
      return;
    } catch (error) {
      if (!isTemporary(error) || failures === retries) throw error;
      console.error(`Lost the server. Resuming after event ${String(after)}.`);
      await sleep(1000);
    }
  }
}
