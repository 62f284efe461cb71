import { CloseCode, createClient } from "graphql-ws";
import { createStore } from "../store";
import { announce } from "./changes";
import { authorization } from "./client";
import { firstError, type ApiError, type ServerError } from "./errors";
import { backOff, type Sink } from "./follow";
import { expireSession } from "./session";

/** False from when the socket breaks, or fails to open, until it is back. */
export const online = createStore(true);

const normalClosure = 1000;
let pongDeadline: ReturnType<typeof setTimeout> | undefined;

const socket = createClient({
  url: () => `${location.origin.replace(/^http/, "ws")}/graphql`,
  connectionParams: authorization,
  lazyCloseTimeout: 10_000,
  keepAlive: 15_000,
  retryAttempts: Infinity,
  shouldRetry: () => true,
  retryWait: (retries) => new Promise((resolve) => setTimeout(resolve, backOff(retries))),
  on: {
    connected() {
      if (online.get()) return;
      online.set(true);
      announce("ANYTHING");
    },
    closed(event) {
      clearTimeout(pongDeadline);
      const { code } = event as { code: CloseCode | typeof normalClosure };
      if (code === CloseCode.Forbidden) expireSession();
      if (code !== normalClosure && online.get()) online.set(false);
    },
    // After a laptop sleeps, a dead socket can look open for minutes.
    ping(received) {
      if (!received) pongDeadline = setTimeout(() => socket.terminate(), 20_000);
    },
    pong(received) {
      if (received) clearTimeout(pongDeadline);
    },
  },
});

/**
 * Opens one subscription, which fails when the socket breaks. Left alone, the library would
 * send it again with the variables that it first had, and so replay a stream from its start.
 */
export function subscribe<Data>(query: string, variables: Record<string, unknown>, sink: Sink<Data>): () => void {
  let open = true;
  function close() {
    if (!open) return;
    open = false;
    unwatch();
    unsubscribe();
  }
  function fail(error: ApiError) {
    if (!open) return;
    close();
    if (error.code === "UNAUTHENTICATED") expireSession();
    sink.error(error);
  }

  const unwatch = online.subscribe(() => {
    if (!online.get()) fail(firstError());
  });
  const unsubscribe = socket.subscribe<Data>(
    { query, variables },
    {
      next({ data, errors }) {
        if (errors?.length) fail(firstError(errors));
        else if (open && data) sink.next(data);
      },
      error: (reason) => fail(firstError(Array.isArray(reason) ? (reason as ServerError[]) : undefined)),
      complete() {
        if (!open) return;
        close();
        sink.complete();
      },
    },
  );
  return close;
}
