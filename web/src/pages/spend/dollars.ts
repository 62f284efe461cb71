import { formatMoney } from "../../ui/format";

export const maxCents = 100_000_000;

/** Reads "20", "$1,200.50", ".5", "12,50" or "1.5k". Blank is zero. It is undefined for anything else, and for a part of a cent. */
export function parseCents(text: string): number | undefined {
  if (text.trim() === "") return 0;
  const amount = text.trim().replace(/^\$\s*|\s*(\$|usd|dollars?)$/gi, "");
  // A comma before three digits groups them, and before one or two it is a decimal point.
  const match = /^([1-9]\d{0,2}(?:[, ]\d{3})+|\d*)(?:[.,](\d{0,2}))?(k?)$/i.exec(amount);
  const [, whole = "", fraction = "", thousands] = match ?? [];
  if (!whole && !fraction) return undefined;
  return Number(whole.replace(/\D/g, "") + fraction.padEnd(2, "0")) * (thousands ? 1000 : 1);
}

/** An amount as it is put in a field, where blank means no limit. */
export function typedDollars(cents: number): string {
  return cents === 0 ? "" : (cents / 100).toFixed(cents % 100 === 0 ? 0 : 2);
}

export function formatCents(cents: number): string {
  return formatMoney(cents * 10_000);
}
