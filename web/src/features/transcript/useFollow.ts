import { useCallback, useEffect, useRef, useState } from "react";

/** How near the end, in pixels, counts as being at it. */
const slack = 6;
/** For how long after a wheel, touch or key a movement is taken to be the reader's. */
const gestureMillis = 500;

/** Keeps a scroller at its end while its content grows, until the reader scrolls up. Call `keepUp` when the content's height changes. */
export function useFollow(initially: boolean) {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [following, setFollowing] = useState(initially);
  const last = useRef({ following: initially, top: 0, range: 0, gesture: -Infinity });

  const follow = useCallback((on: boolean) => {
    last.current.following = on;
    setFollowing(on);
  }, []);

  const observe = useCallback(() => {
    if (!scroller) return;
    const top = scroller.scrollTop;
    const range = scroller.scrollHeight - scroller.clientHeight;
    // The position also moves up when rows turn out shorter than was estimated.
    const byReader = range === last.current.range || performance.now() - last.current.gesture < gestureMillis;
    if (range - top <= slack) {
      if (range > 0 || initially) follow(true);
    } else if (top < last.current.top && byReader) follow(false);
    Object.assign(last.current, { top, range });
  }, [scroller, follow, initially]);

  const keepUp = useCallback(() => {
    requestAnimationFrame(() => {
      observe();
      if (!last.current.following) return;
      scroller?.scrollTo({ top: scroller.scrollHeight });
      observe();
    });
  }, [scroller, observe]);

  useEffect(() => {
    if (!scroller) return;
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    scroller.addEventListener("scroll", observe, options);
    for (const type of ["wheel", "touchmove", "keydown"]) scroller.addEventListener(type, () => (last.current.gesture = performance.now()), options);
    const resizes = new ResizeObserver(keepUp);
    resizes.observe(scroller);
    return () => {
      listening.abort();
      resizes.disconnect();
    };
  }, [scroller, observe, keepUp]);

  return { setScroller, following, follow, keepUp };
}
