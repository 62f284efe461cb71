import { disconnect, request } from "./client";
import { follow } from "./follow";
import { graphql } from "./gql";

const SendMessage = graphql(`
  mutation SendMessage($conversationID: ID!, $text: String!) {
    sendMessage(input: { conversationID: $conversationID, text: $text }) {
      runs { id }
    }
  }
`);

/** An agent's words must not control the terminal. */
const show = (text: string) => process.stdout.write(text.replace(/[^\P{Cc}\n\t]/gu, ""));

async function watch(runID: string): Promise<void> {
  for await (const event of follow(runID)) {
    switch (event.__typename) {
      case "TextEvent":
        show(event.text);
        break;
      case "ToolCallEvent":
        show(`\n[${event.name}]\n`);
        break;
      case "ErrorEvent":
        show(`\n[error: ${event.message}]\n`);
        break;
      case "DoneEvent":
        show(`\n[${event.status}]\n`);
        if (event.status !== "COMPLETED") process.exitCode = 1;
    }
  }
}

try {
  const [conversationID, text] = process.argv.slice(2);
  if (!conversationID || !text) throw new Error("usage: npm start -- CONVERSATION_ID TEXT");
  for await (const { sendMessage } of request(SendMessage, { conversationID, text })) {
    for (const run of sendMessage.runs) await watch(run.id);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
} finally {
  await disconnect();
}
