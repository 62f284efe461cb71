import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { AnyVariables } from "urql";
import type { WorkspaceEventType } from "../gql/graphql";
import { onChange } from "./changes";
import { cached, query, type Document } from "./client";
import { toApiError, type ApiError } from "./errors";

export interface QueryResult<Data> {
  /** Undefined until the first answer for these variables. It outlasts a failed refetch. */
  data: Data | undefined;
  error: ApiError | undefined;
  refetch: () => void;
}

/** The least time between the end of one fetch and the start of the next. */
const restMillis = 300;
const retryMillis = 3000;

/** Loads one at a time, and once more if a change was announced meanwhile. A new `size` loads again, and keeps the data until then. */
function useLoaded<Data>(key: string | null, size: number, on: readonly WorkspaceEventType[], load: (again: boolean) => Promise<Data>): QueryResult<Data> {
  const [held, setHeld] = useState<{ key: string; data?: Data; error?: ApiError }>();
  const latest = useEffectEvent(() => ({ load, on }));
  const refetch = useRef<() => void>(undefined);

  useEffect(() => {
    if (key === null) return;
    let stopped = false;
    let busy = false;
    let wanted = false;
    let timer: ReturnType<typeof setTimeout> | undefined;

    const run = async (again: boolean) => {
      clearTimeout(timer);
      busy = true;
      wanted = false;
      const { data, error } = await latest()
        .load(again)
        .then(
          (data) => ({ data, error: undefined }),
          (thrown: unknown) => ({ data: undefined, error: toApiError(thrown) }),
        );
      if (stopped) return;
      setHeld((before) => ({ key, error, data: data ?? (before?.key === key ? before.data : undefined) }));
      timer = setTimeout(() => {
        busy = false;
        if (wanted) request();
        else if (error?.retryable) timer = setTimeout(request, retryMillis);
      }, restMillis);
    };
    const request = () => {
      if (busy) wanted = true;
      else void run(true);
    };

    refetch.current = request;
    void run(false);
    const unlisten = onChange((change) => {
      if (change === "ANYTHING" || latest().on.includes(change)) request();
    });
    return () => {
      stopped = true;
      refetch.current = undefined;
      clearTimeout(timer);
      unlisten();
    };
  }, [key, size]);

  const current = held?.key === key ? held : undefined;
  return { data: current?.data, error: current?.error, refetch: () => refetch.current?.() };
}

/** A query that is read again after any mutation, a reconnect, or a workspace event of a type in `on`. Null variables pause it. */
export function useLiveQuery<Data, V extends AnyVariables>(
  document: Document<Data, V>,
  variables: NoInfer<V> | null,
  on: readonly WorkspaceEventType[] = [],
): QueryResult<Data> {
  const key = variables === null ? null : JSON.stringify(variables) + document.toString();
  const result = useLoaded(key, 1, on, () => query(document, variables as V));
  return result.data || result.error || variables === null ? result : { ...result, data: cached(document, variables) };
}

interface Edges<Node> {
  edges?: readonly ({ node?: Node | null } | null)[] | null;
}

interface Connection<Node> extends Edges<Node> {
  pageInfo: { hasNextPage: boolean; endCursor?: string | null };
  totalCount?: number;
}

/** The rows of a Relay connection. */
export function nodes<Node>(connection: Edges<Node> | null | undefined): Node[] {
  return connection?.edges?.flatMap((edge) => (edge?.node ? [edge.node] : [])) ?? [];
}

export interface PagedResult<Node> extends QueryResult<Node[]> {
  totalCount: number | undefined;
  hasMore: boolean;
  loadingMore: boolean;
  loadMore: () => void;
}

/** A live query over a connection, whose document takes `$after: Cursor`. A refetch reads every loaded page, so rows neither repeat nor go missing. */
export function usePaged<Data, V extends { after?: string | null }, Node>(
  document: Document<Data, V>,
  variables: NoInfer<Omit<V, "after">> | null,
  pick: (data: Data) => Connection<Node> | null | undefined,
  on: readonly WorkspaceEventType[] = [],
): PagedResult<Node> {
  const key = variables === null ? null : JSON.stringify(variables) + document.toString();
  const [wanted, setWanted] = useState({ key, pages: 1 });
  const pages = wanted.key === key ? wanted.pages : 1;

  const { data, error, refetch } = useLoaded(key, pages, on, async (again) => {
    const rows: Node[] = [];
    let last: Connection<Node> | null | undefined;
    for (let page = 1; page <= pages; page++) {
      const policy = again || page === pages ? "network-only" : "cache-first";
      last = pick(await query(document, { ...variables, after: last?.pageInfo.endCursor } as V, policy));
      rows.push(...nodes(last));
      if (!last?.pageInfo.hasNextPage) break;
    }
    return { rows, pages, totalCount: last?.totalCount, hasMore: last?.pageInfo.hasNextPage ?? false };
  });

  return {
    data: data?.rows,
    error,
    refetch,
    totalCount: data?.totalCount,
    hasMore: data?.hasMore ?? false,
    loadingMore: !error && data !== undefined && data.pages < pages,
    loadMore: () => setWanted({ key, pages: (data?.pages ?? 0) + 1 }),
  };
}
