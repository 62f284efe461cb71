import { expect } from "@playwright/test";
import { paths } from "../src/paths";
import { model } from "./model";
import type { Server } from "./server";

export type Team = Awaited<ReturnType<typeof makeTeam>>;

/** The workspace "Acme", with the repo "app" and the agent "coder" on the scripted model. */
export async function makeTeam(server: Server) {
  const providerID = await server.create("Provider", { name: "Scripted", kind: "OPENAI", ...model.provider() });
  const workspaceID = await server.create("Workspace", { name: "Acme" });
  const repoID = await server.create("Repo", { workspaceID, name: "app", source: server.makeRepo() });
  const agentID = await server.create("Agent", { workspaceID, name: "coder", role: "CODER" });

  return {
    providerID,
    workspaceID,
    repoID,
    agentID,
    paths: paths(workspaceID),

    /** Makes a conversation, and returns its id. */
    conversation: (input: object = {}) => server.create("Conversation", { workspaceID, ...input }),

    /** Sends a message, and returns the id of the run that it woke. */
    async send(conversationID: string, text: string): Promise<string> {
      const { sendMessage } = await server.api<{ sendMessage: { runs: { id: string }[] } }>(
        "mutation($input: SendMessageInput!) { sendMessage(input: $input) { runs { id } } }",
        { input: { conversationID, text } },
      );
      const [run] = sendMessage.runs;
      if (!run) throw new Error(`"${text}" woke nobody.`);
      return run.id;
    },

    async ended(runID: string): Promise<void> {
      const status = async () => (await server.api<{ run: { status: string } }>("query($runID: ID!) { run(id: $runID) { status } }", { runID })).run.status;
      await expect.poll(status).toMatch(/COMPLETED|ERROR/);
    },

    /** Adds a user with a role, and returns their token. */
    async member(name: string, role: "VIEWER" | "MEMBER" | "ADMIN" | "OWNER"): Promise<string> {
      const userID = await server.create("User", { name });
      const { createToken } = await server.api<{ createToken: { secret: string } }>(
        "mutation($member: SetMemberInput!, $token: CreateTokenInput!) { setMember(input: $member) { id } createToken(input: $token) { secret } }",
        { member: { workspaceID, userID, role }, token: { name: "Test", userID } },
      );
      return createToken.secret;
    },
  };
}
