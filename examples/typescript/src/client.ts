import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print } from "graphql";
import type { GraphQLFormattedError } from "graphql";
import { createClient } from "graphql-ws";
import WebSocket from "ws";

/** The server's answer to a request that it will not carry out. */
export class Refusal extends Error {
  readonly code: unknown;

  constructor([first]: readonly GraphQLFormattedError[]) {
    super(first?.message);
    this.code = first?.extensions?.code;
  }
}

/** A connection that could not be made, or broke. */
class Disconnected extends Error {}

export function isTemporary(error: unknown): boolean {
  return error instanceof Disconnected || (error instanceof Refusal && (error.code === "UNAVAILABLE" || error.code === "RATE_LIMITED"));
}

const server = process.env.ROUSE_SERVER ?? "http://127.0.0.1:4780";

const client = createClient({
  url: `${server.replace(/^http/, "ws")}/graphql`,
  webSocketImpl: WebSocket,
  connectionParams: { Authorization: `Bearer ${process.env.ROUSE_TOKEN ?? ""}` },
  // The library's own retry would subscribe again from the start. Each new operation connects if it has to.
  retryAttempts: 0,
});

export const disconnect = () => client.dispose();

/** Yields the one result of a query or mutation, or each of a subscription's. */
export async function* request<Data, Variables extends Record<string, unknown>>(
  document: TypedDocumentNode<Data, Variables>,
  variables: Variables,
): AsyncGenerator<Data> {
  try {
    for await (const { data, errors } of client.iterate<Data>({ query: print(document), variables })) {
      if (errors) throw new Refusal(errors);
      if (data) yield data;
    }
  } catch (thrown) {
    throw asError(thrown);
  }
}

/** graphql-ws also throws lists of errors, and the socket's events. */
function asError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown;
  if (Array.isArray(thrown)) return new Refusal(thrown as GraphQLFormattedError[]);
  const { code, reason } = thrown as Partial<WebSocket.CloseEvent>;
  // From 4000 up, a close code means that the client is at fault, as with a wrong token.
  return code !== undefined && code >= 4000 ? new Error(reason) : new Disconnected(`no connection to ${server}`);
}
