// Plays a model's turns with aimock, on loopback, until standard input ends.
import { text } from "node:stream/consumers";
import { LLMock } from "@copilotkit/aimock";
import { readInput, report } from "./io.ts";

/** The fields of a test/scripted turn that aimock can play. */
interface Turn {
  Thinking: string;
  Text: string;
  Calls: { Name: string; Args: unknown }[] | null;
}

const { key, turns, input, output } = readInput() as { key: string; turns: Turn[]; input: number; output: number };
const usage = { input_tokens: input, output_tokens: output, prompt_tokens: input, completion_tokens: output };
const mock = new LLMock({ host: "127.0.0.1", port: 0, strict: true, chunkSize: 8, auth: { apiKeys: [key] } });

turns.forEach((turn, index) => {
  const toolCalls = turn.Calls?.map((call) => ({ name: call.Name, arguments: JSON.stringify(call.Args) }));
  mock.addFixture({
    match: { predicate: (request) => request.messages.filter(({ role }) => role === "assistant").length === index },
    response: { content: turn.Text, usage, ...(turn.Thinking && { reasoning: turn.Thinking }), ...(toolCalls && { toolCalls }) },
  });
});

report({ url: await mock.start() });
await text(process.stdin);
await mock.stop();
