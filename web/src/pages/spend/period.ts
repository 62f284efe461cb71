const dayMillis = 86_400_000;

export interface Span {
  from: string;
  to: string;
}

export const periods = [
  { value: "", label: "This month" },
  { value: "last-month", label: "Last month" },
  { value: "7", label: "Last 7 days" },
  { value: "30", label: "Last 30 days" },
  { value: "90", label: "Last 90 days" },
  { value: "custom", label: "Other days" },
] as const;

export type Period = (typeof periods)[number]["value"];

const dayOf = (millis: number) => new Date(millis).toISOString().slice(0, 10);

/** A period's first and last day, in UTC as the server counts them. */
export function spanOf(period: Exclude<Period, "custom">, now: number): Span {
  const monthOf = (to: string) => ({ from: `${to.slice(0, 8)}01`, to });
  const thisMonth = monthOf(dayOf(now));
  if (period === "") return thisMonth;
  if (period === "last-month") return monthOf(dayOf(Date.parse(thisMonth.from) - dayMillis));
  return { from: dayOf(now - (Number(period) - 1) * dayMillis), to: thisMonth.to };
}

export function daysOf({ from, to }: Span): string[] {
  const start = Date.parse(from);
  return Array.from({ length: (Date.parse(to) - start) / dayMillis + 1 }, (_, index) => dayOf(start + index * dayMillis));
}

const short = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric", timeZone: "UTC" });

export function formatDay(day: string): string {
  return short.format(Date.parse(day));
}
