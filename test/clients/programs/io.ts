// A Go test gives a program one JSON argument, and judges the one line of JSON that it prints.

export function readInput(): unknown {
  return JSON.parse(process.argv[2] ?? "");
}

export function report(result: unknown): void {
  console.log(JSON.stringify(result));
}
