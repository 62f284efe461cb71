import { useEffect, useEffectEvent, useMemo, useState } from "react";
import type { Document } from "./client";
import type { ApiError } from "./errors";
import { follow, resume } from "./follow";
import { subscribe } from "./socket";

type Variables = Record<string, unknown>;

/** How long events gather before they are handed over, so that a replay of thousands costs few renders. */
const batchMillis = 40;

export interface ResumableOptions<Data, Event> {
  /** Where to start. It is read once for each set of variables, and nothing starts while it is undefined. */
  after: number | undefined;
  pick: (data: Data) => Event;
  onEvents: (events: Event[]) => void;
  /** Gives the number to go on from after PRUNED. Without it, PRUNED is an error. */
  onPruned?: () => Promise<number>;
}

/** Follows a subscription that takes `after`, with no gap or repeat across reconnects. */
export function useResumable<Data, V extends Variables, Event extends { seq: number }>(
  document: Document<Data, V>,
  variables: NoInfer<Omit<V, "after">>,
  options: ResumableOptions<Data, Event>,
): { done: boolean; error?: ApiError } {
  const text = document.toString();
  const key = options.after === undefined ? undefined : JSON.stringify(variables);
  const latest = useEffectEvent(() => options);
  const [end, setEnd] = useState<{ key: string; error?: ApiError }>();

  useEffect(() => {
    if (key === undefined) return;
    const { after = 0, pick, onPruned } = latest();
    let batch: Event[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const flush = () => {
      clearTimeout(timer);
      const events = batch;
      batch = [];
      if (events.length > 0) latest().onEvents(events);
    };
    const finish = (error?: ApiError) => {
      flush();
      setEnd({ key, error });
    };
    const stop = resume<Event>(
      {
        after,
        onPruned,
        open: (from, sink) => subscribe<Data>(text, { ...(JSON.parse(key) as Variables), after: from }, { ...sink, next: (data) => sink.next(pick(data)) }),
      },
      {
        next(event) {
          if (batch.push(event) === 1) timer = setTimeout(flush, batchMillis);
        },
        error: finish,
        complete: finish,
      },
    );
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [text, key]);

  return end && end.key === key ? { done: !end.error, error: end.error } : { done: false };
}

/** Folds a subscription that sends the present state first. `fold` gets no data each time that it is opened afresh. */
function useFolded<Data, State>(document: Document<Data, never>, variables: Variables | null, fold: (state: State | undefined, data?: Data) => State | undefined) {
  const text = document.toString();
  const key = variables && JSON.stringify(variables);
  const latestFold = useEffectEvent(() => fold);
  const [held, setHeld] = useState<{ key: string; state?: State; error?: ApiError }>();

  useEffect(() => {
    if (key === null) return;
    let state: State | undefined;
    const apply = (data?: Data) => {
      state = latestFold()(state, data);
      setHeld({ key, state });
    };
    return follow<Data>(
      (sink) => {
        if (state !== undefined) apply();
        return subscribe(text, JSON.parse(key) as Variables, sink);
      },
      { next: apply, error: (error) => setHeld({ key, state, error }), complete: () => undefined },
    );
  }, [text, key]);

  return held?.key === key ? held : undefined;
}

/** The latest value of a subscription that sends the whole each time, such as `orgChart` or `runTree`. Null variables pause it. */
export function useLive<Data, V extends Variables>(document: Document<Data, V>, variables: NoInfer<V> | null): { data?: Data; error?: ApiError } {
  const held = useFolded<Data, Data>(document, variables, (state, data) => data ?? state);
  return { data: held?.state, error: held?.error };
}

/** The latest value for each key of a subscription that sends one item at a time, such as `presence`. An undefined item removes its key. */
export function useLiveMap<Data, V extends Variables, Item>(
  document: Document<Data, V>,
  variables: NoInfer<V> | null,
  entry: (data: Data) => [key: string, item: Item | undefined],
): { items: ReadonlyMap<string, Item>; error?: ApiError } {
  const held = useFolded<Data, Map<string, Item>>(document, variables, (state, data) => {
    if (!data) return undefined;
    const [key, item] = entry(data);
    const items = new Map(state);
    if (item === undefined) items.delete(key);
    else items.set(key, item);
    return items;
  });
  const items = useMemo(() => held?.state ?? new Map<string, Item>(), [held?.state]);
  return { items, error: held?.error };
}
