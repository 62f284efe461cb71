/** The entries of a list that was typed one to a line. */
export function lines(text: string): string[] {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

/** An optional field's value, which the API takes as null when it is blank. */
export function given(text: string): string | null {
  return text.trim() || null;
}

/** The directory that `git clone` would make for a path or URL. */
export function repoName(source: string): string {
  return source.trim().replace(/[/\\]*(\.git)?[/\\]*$/, "").split(/[/\\:]/).at(-1) ?? "";
}
