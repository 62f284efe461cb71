import { Input } from "../../ui";
import { formatCents, maxCents, parseCents } from "./dollars";

/** A limit in dollars. It shows how it read the text, and keeps its form from being sent while it cannot. */
export function DollarInput({ hint = "", ...control }: { label: string; hint?: string; value: string; onValue: (text: string) => void }) {
  const cents = parseCents(control.value);
  let problem = "";
  if (cents === undefined) problem = "Type dollars, such as 20 or $1,200.50.";
  else if (cents > maxCents) problem = `The most is ${formatCents(maxCents)}.`;
  return (
    <Input
      ref={(input) => input?.setCustomValidity(problem)}
      inputMode="decimal"
      placeholder="No limit"
      maxLength={32}
      hint={problem || (cents ? `${formatCents(cents)}. ${hint}` : hint)}
      {...control}
    />
  );
}
