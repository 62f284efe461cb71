/** As many as have a colour. With more, the smallest share the last. */
const maxSeries = 7;

export interface Amount {
  day: string;
  key: string;
  label: string;
  value: number;
}

export interface Stacks {
  /** The largest first. */
  series: string[];
  bars: { day: string; total: number; parts: { series: number; from: number; value: number }[] }[];
  /** Round values from zero to at least the tallest bar. */
  ticks: number[];
}

export function ticksFor(max: number): number[] {
  const rough = Math.max(1, max / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(max / step)) + 1 }, (_, index) => index * step);
}

/** One bar for each day, even an empty one. */
export function stacksOf(days: readonly string[], amounts: readonly Amount[]): Stacks {
  const totals = new Map<string, Amount>();
  for (const amount of amounts) {
    if (amount.value > 0) totals.set(amount.key, { ...amount, value: amount.value + (totals.get(amount.key)?.value ?? 0) });
  }
  const ranked = [...totals.values()].sort((a, b) => b.value - a.value);
  const named = ranked.slice(0, ranked.length > maxSeries ? maxSeries - 1 : maxSeries);
  const series = [...named.map(({ label }) => label), ...(named.length < ranked.length ? [`${ranked.length - named.length} others`] : [])];

  const values = new Map(days.map((day) => [day, series.map(() => 0)]));
  for (const { day, key, value } of amounts) {
    const row = values.get(day);
    const index = named.findIndex((one) => one.key === key);
    const place = index < 0 ? named.length : index;
    if (row && value > 0) row[place] = (row[place] ?? 0) + value;
  }

  const bars = [...values].map(([day, row]) => {
    let total = 0;
    const parts = row.map((value, series) => ({ series, value, from: (total += value) - value })).filter(({ value }) => value > 0);
    return { day, total, parts };
  });
  return { series, bars, ticks: ticksFor(Math.max(0, ...bars.map(({ total }) => total))) };
}
