import type { GraphiQLProps } from "graphiql";
import { getOperationAST, OperationTypeNode, parse } from "graphql";
import { createClient, type SubscribePayload } from "graphql-ws";
import { authorization } from "../api/client";

type Fetcher = GraphiQLProps["fetcher"];

const shownEvents = 50;

/** Adds the token to each request as it leaves, so GraphiQL never has it to save. An Authorization in the headers editor wins. */
export const fetcher: Fetcher = (params, options) => {
  const headers = new Headers({ "Content-Type": "application/json", ...authorization() });
  for (const [name, value] of Object.entries(options?.headers ?? {})) headers.set(name, String(value));
  const operation = operationOf(params);
  const payload = operation ? { ...params, operationName: operation.name?.value } : params;
  if (operation?.operation === OperationTypeNode.SUBSCRIPTION) return events(payload, headers) as ReturnType<Fetcher>;
  return fetch("/graphql", { method: "POST", headers, body: JSON.stringify(payload) }).then((response) => response.json() as Promise<never>);
};

/** GraphiQL parses its editor after a delay, so just after a change of tab it still names the last tab's operation. */
function operationOf({ query, operationName }: SubscribePayload) {
  try {
    const document = parse(query);
    return getOperationAST(document, operationName) ?? getOperationAST(document);
  } catch {
    // The server tells what is wrong with it.
    return null;
  }
}

interface Observer {
  next: (shown: object) => void;
  complete: () => void;
}

/** GraphiQL shows only the last thing that it was given, so each update holds the latest events. */
function events(payload: SubscribePayload, headers: Headers) {
  return {
    subscribe(observer: Observer) {
      const client = createClient({
        url: `${location.origin.replace(/^http/, "ws")}/graphql`,
        connectionParams: { Authorization: headers.get("Authorization") },
        // Sending it again would repeat the stream from its first cursor.
        retryAttempts: 0,
      });
      let received = 0;
      let newestFirst: unknown[] = [];
      let timer: ReturnType<typeof setTimeout> | undefined;
      const show = (subscription: string, errors?: unknown) => {
        clearTimeout(timer);
        timer = undefined;
        observer.next({ subscription, errors, received, newestFirst });
      };
      const end = (state: string, errors?: unknown) => {
        show(state, errors);
        observer.complete();
      };
      show("open");
      const unsubscribe = client.subscribe(payload, {
        next(result) {
          received++;
          newestFirst = [result, ...newestFirst.slice(0, shownEvents - 1)];
          timer ??= setTimeout(show, 100, "open");
        },
        error: (reason) => end("failed", Array.isArray(reason) ? reason : [{ message: (reason instanceof CloseEvent && reason.reason) || "The connection to the server is lost." }]),
        complete: () => end("ended"),
      });
      return { unsubscribe };
    },
  };
}
