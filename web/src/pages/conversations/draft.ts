export interface Draft {
  text: string;
  /** The last text that was sent with no answer of success. Sending it again under the same key cannot double it. */
  attempt?: { text: string; key: string };
}

export function draftName(userID: string, conversationID: string): string {
  return `rouse.draft.${userID}.${conversationID}`;
}

export function loadDraft(name: string): Draft {
  try {
    const stored = JSON.parse(localStorage.getItem(name) ?? "null") as Draft | null;
    return typeof stored?.text === "string" ? stored : { text: "" };
  } catch {
    return { text: "" };
  }
}

export function saveDraft(name: string, draft: Draft): void {
  try {
    if (draft.text === "") localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(draft));
  } catch {
    // With the storage full, the draft lasts as long as the page.
  }
}

export function attemptOf({ text, attempt }: Draft): NonNullable<Draft["attempt"]> {
  // randomUUID is missing on a page that is served over plain HTTP.
  return attempt?.text === text ? attempt : { text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
}
