const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const fractions = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumSignificantDigits: 2 });
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });

/** Millionths of a dollar. An amount above zero never rounds to nothing. */
export function formatMoney(micros: number): string {
  return (micros !== 0 && Math.abs(micros) < 10_000 ? fractions : dollars).format(micros / 1e6);
}

/** What usage cost. A part with no known price is never shown as free. */
export function formatCost({ costMicros, priced }: { costMicros: number; priced: boolean }): string {
  if (priced) return formatMoney(costMicros);
  return costMicros > 0 ? `${formatMoney(costMicros)} + unpriced` : "Unpriced";
}

export function formatTokens(count: number): string {
  return compact.format(count);
}

export function formatDuration(millis: number): string {
  if (millis < 1000) return `${Math.max(0, Math.floor(millis))}ms`;
  const seconds = Math.floor(millis / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m ${seconds % 60}s`;
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

export function formatDateTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

/** An enum's value as words: USER_MESSAGE is "User message". */
export function humanize(value: string): string {
  return value.charAt(0) + value.slice(1).toLowerCase().replaceAll("_", " ");
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : nouns}`;
}
