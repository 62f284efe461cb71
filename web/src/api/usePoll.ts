import { useEffect, useEffectEvent } from "react";

const everyMillis = 5000;

/** Reads a query again and again while `active`, for what changes with no workspace event: a running run's cost and liveness. */
export function usePoll({ refetch }: { refetch: () => void }, active: boolean): void {
  const tick = useEffectEvent(() => {
    if (!document.hidden) refetch();
  });
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(() => tick(), everyMillis);
    return () => clearInterval(timer);
  }, [active]);
}
