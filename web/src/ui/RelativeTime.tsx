import { useEffect, useState } from "react";
import { formatDateTime } from "./format";

/** The time, renewed at this interval. */
export function useNow(everyMillis = 1000): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMillis);
    return () => clearInterval(timer);
  }, [everyMillis]);
  return now;
}

const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });

function describe(time: Date, now: number): string {
  const minutes = (time.getTime() - now) / 60_000;
  const distance = Math.abs(minutes);
  if (distance < 1) return minutes > 0.5 ? "soon" : "just now";
  if (distance < 60) return relative.format(Math.trunc(minutes), "minute");
  if (distance < 1440) return relative.format(Math.trunc(minutes / 60), "hour");
  if (distance < 1440 * 14) return relative.format(Math.trunc(minutes / 1440), "day");
  return time.toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function RelativeTime({ time }: { time: string }) {
  const now = useNow(15_000);
  return <time dateTime={time} title={formatDateTime(time)} style={{ whiteSpace: "nowrap" }}>{describe(new Date(time), now)}</time>;
}
