import type { ApiError } from "./errors";

export interface Sink<T> {
  next: (value: T) => void;
  error: (error: ApiError) => void;
  complete: () => void;
}

/** Opens a subscription, and returns what closes it. */
export type Open<T> = (sink: Sink<T>) => () => void;

export function backOff(failures: number): number {
  return Math.min(200 * 2 ** failures, 2500) * (1 + Math.random() / 5);
}

/** Keeps a subscription open through every error that `recover` accepts. The sink hears only of the others. */
export function follow<T>(open: Open<T>, sink: Sink<T>, recover = (error: ApiError): boolean | Promise<boolean> => error.retryable): () => void {
  let stopped = false;
  let failures = 0;
  let close: () => void;

  async function failed(error: ApiError) {
    const again = await recover(error);
    if (stopped) return;
    if (!again) {
      sink.error(error);
      return;
    }
    const timer = setTimeout(start, backOff(failures++));
    close = () => clearTimeout(timer);
  }

  function start() {
    close = open({
      next(value) {
        failures = 0;
        sink.next(value);
      },
      error: (error) => void failed(error),
      complete: sink.complete,
    });
  }

  start();
  return () => {
    stopped = true;
    close();
  };
}

export interface Stream<T> {
  open: (after: number, sink: Sink<T>) => () => void;
  after: number;
  /** Gives the number to go on from when retention has removed the next event. Without it, PRUNED is an error. */
  onPruned?: () => Promise<number>;
}

/** Follows a numbered stream, and delivers each event after `after` once and in order, however often the subscription breaks. */
export function resume<T extends { seq: number }>({ open, after, onPruned }: Stream<T>, sink: Sink<T>): () => void {
  let last = after;
  return follow<T>(
    (attempt) => open(last, attempt),
    {
      ...sink,
      next(event) {
        if (event.seq <= last) return;
        last = event.seq;
        sink.next(event);
      },
    },
    async (error) => {
      if (error.code !== "PRUNED" || !onPruned) return error.retryable;
      // If the look-up fails, the next attempt is refused in the same way and asks again.
      const next = await onPruned().catch(() => undefined);
      if (next === undefined) return true;
      if (next <= last) return false;
      last = next;
      return true;
    },
  );
}
