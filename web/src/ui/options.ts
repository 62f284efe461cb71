import { humanize } from "./format";

/** A select's options for an enum's values. */
export function enumOptions<Value extends string>(values: readonly Value[]) {
  return values.map((value) => ({ value, label: humanize(value) }));
}

/** A select's options for rows that have names. */
export function namedOptions(rows: readonly { id: string; name: string }[]) {
  return rows.map(({ id, name }) => ({ value: id, label: name }));
}

/** Puts an empty choice first. */
export function orNone<Option>(label: string, options: readonly Option[]) {
  return [{ value: "" as const, label }, ...options];
}
