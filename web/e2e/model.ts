import { setting } from "./setting";

/** One answer, with the fields of Turn in test/scripted. */
export interface Turn {
  thinking?: string;
  text?: string;
  deltas?: string[];
  /** Pauses the stream after the text, until `model.release` gets this name. */
  hold?: string;
  calls?: { name: string; args?: unknown }[];
  tokens?: { inputTokens: number; outputTokens: number };
  /** Makes the answer an HTTP error. */
  status?: number;
  errorMessage?: string;
  raw?: string;
}

async function control(path: string, body?: unknown) {
  const response = await fetch(setting("MODEL_CONTROL_URL") + path, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
}

export const defaultReply = "Hello from the scripted model.";

export const model = {
  /** What a provider of kind OPENAI takes. */
  provider: () => ({ baseURL: `${setting("MODEL_URL")}/v1`, apiKey: setting("MODEL_KEY") }),
  /** A run whose task contains `text` plays these turns, and the last repeats. The newest match wins. */
  on: (text: string, ...turns: Turn[]) => control("/behaviours", { text, turns }),
  /** Opens a hold for the rest of the test, whether or not a stream has reached it. */
  release: (hold: string) => control(`/release/${encodeURIComponent(hold)}`),
  async reset() {
    await control("/reset");
    await model.on("", { text: defaultReply });
  },
};

const call = (name: string, args: unknown): Turn => ({ calls: [{ name, args }] });

/** Common turns. One that calls a tool needs another after it, or it repeats for ever. */
export const turns = {
  call,
  say: (text: string): Turn => ({ text }),
  hold: (text: string, hold: string): Turn => ({ text, hold }),
  command: (command: string) => call("bash", { command }),
  write: (path: string, content: string) => call("write", { path, content }),
  edit: (path: string, from: string, to: string) => call("edit", { path, old_text: from, new_text: to }),
  ask: (question: string, options?: string[]) => call("ask_user", { question, options }),
  /** Needs the mode PLAN. Each step depends on the one before. */
  plan: (goal: string, ...titles: string[]) =>
    call("submit_plan", { goal, steps: titles.map((title, i) => ({ key: `s${i}`, title, depends_on: i ? [`s${i - 1}`] : [] })) }),

  /** "Thought 0", "Line 1", "Thought 2" and so on. Thinking and text alternate, so the server cannot join them. */
  flood(events: number): Turn {
    const chunk = (delta: object, finish: string | null = null) => `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`;
    const pieces = Array.from({ length: events }, (_, i) => chunk(i % 2 ? { content: `Line ${i}\n\n` } : { reasoning_content: `Thought ${i}` }));
    return { raw: `${pieces.join("")}${chunk({}, "stop")}data: [DONE]\n\n` };
  },

  /** Markdown that would throw, or load from another origin, if it were obeyed. It ends with "End of hostile text." */
  hostile(): Turn {
    const elsewhere = setting("MODEL_CONTROL_URL");
    const lines = [
      `<script>throw new Error("A script ran.")</script>`,
      `<img src="${elsewhere}/tag.png" onerror="throw new Error('A handler ran.')">`,
      `<iframe src="${elsewhere}/frame"></iframe>`,
      `![remote image](${elsewhere}/image.png)`,
      "[script link](javascript:alert(1))",
      "End of hostile text.",
    ];
    return { text: lines.join("\n\n") };
  },
};
