import type { DocumentTypeDecoration } from "@graphql-typed-document-node/core";
import { cacheExchange, Client, fetchExchange, type AnyVariables, type OperationResult, type RequestPolicy } from "urql";
import { announce } from "./changes";
import { firstError } from "./errors";
import { expireSession, getToken } from "./session";

/** What the generated `graphql` function returns. */
export type Document<Data, Variables> = DocumentTypeDecoration<Data, Variables> & { toString(): string };

export function authorization() {
  return { Authorization: `Bearer ${getToken() ?? ""}` };
}

const client = new Client({
  url: "/graphql",
  exchanges: [cacheExchange, fetchExchange],
  preferGetMethod: false,
  fetchOptions: () => ({ headers: authorization() }),
});

function unwrap<Data>({ data, error }: OperationResult<Data>): Data {
  if (!error && data) return data;
  const failure = firstError(error?.graphQLErrors);
  if (failure.code === "UNAUTHENTICATED") expireSession();
  throw failure;
}

/** Runs a query once. It throws an ApiError. */
export async function query<Data, Variables extends AnyVariables>(
  document: Document<Data, Variables>,
  variables: NoInfer<Variables>,
  requestPolicy: RequestPolicy = "network-only",
): Promise<Data> {
  return unwrap(await client.query<Data>(document.toString(), variables, { requestPolicy }));
}

/** The last answer to a query, if the cache has it. */
export function cached<Data, Variables extends AnyVariables>(document: Document<Data, Variables>, variables: NoInfer<Variables>): Data | undefined {
  return client.readQuery<Data>(document.toString(), variables, { requestPolicy: "cache-only" })?.data ?? undefined;
}

/** Runs a mutation, and then has every query on screen read again: a refusal also means that they may be stale. It throws an ApiError. */
export async function mutate<Data, Variables extends AnyVariables>(document: Document<Data, Variables>, variables: NoInfer<Variables>): Promise<Data> {
  const result = await client.mutation<Data>(document.toString(), variables);
  announce("ANYTHING");
  return unwrap(result);
}
