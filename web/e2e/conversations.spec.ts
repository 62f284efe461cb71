import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { defaultReply, expect, expectAccessible, model, test, turns } from "./fixtures";

const transcriptOf = (page: Page) => page.getByRole("region", { name: "Transcript" });
const composerOf = (page: Page) => page.getByRole("combobox", { name: "Message", exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function say(page: Page, text: string) {
  await composerOf(page).fill(text);
  await composerOf(page).press("Enter");
  await expect(composerOf(page)).toHaveValue("");
}

test("a live transcript crosses a crash with every piece once, in order", async ({ page, server, team }) => {
  await model.on("count", { text: "Piece one.", ...turns.command("echo ran") }, turns.hold("Piece cut short.", "never"));
  await page.goto(team.paths.conversation(await team.conversation()));
  await say(page, "count");
  const transcript = transcriptOf(page);
  await expect(transcript.getByText("Piece cut short.")).toBeVisible();
  let loads = 0;
  page.on("load", () => loads++);

  await server.stop("SIGKILL");
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await model.on("count", { text: "Piece again." }, { text: "Piece two.", ...turns.command("echo ran") }, turns.hold("Piece three.", "end"));
  await server.start();
  await expect(transcript.getByText("Piece three.")).toBeVisible();
  await model.release("end");

  await expect(transcript.getByText("Answered")).toBeVisible();
  await expect(transcript.getByText(/Piece/)).toHaveText(["Piece one.", "Piece two.", "Piece three."]);
  await expect(transcript.getByText("Recovery, attempt 2")).toBeVisible();
  expect(loads).toBe(0);
  await expectAccessible(page, "conversation-recovered");
});

test("a conversation is started, a command approved, and the run reverted", async ({ page, server, team }) => {
  const { workspaceID } = team;
  await server.api(`mutation($workspaceID: ID!) { setGuardrail(input: {workspaceID: $workspaceID, commandPrefix: "touch", decision: PROMPT}) { id } }`, { workspaceID });
  await model.on(
    "greet",
    { thinking: "The greeting is in one file.", text: "I will change **the greeting**.", ...turns.edit("greeting.txt", "hello", "hello, world") },
    turns.command("touch approved.txt"),
    turns.say('It now says:\n\n```go\nfmt.Println("hello, world") // Done\n```'),
  );
  await page.goto(team.paths.conversations);
  await button(page, "New conversation").click();
  const first = page.getByRole("combobox", { name: "First message" });
  await first.pressSequentially("@co");
  await expect(page.getByRole("option", { name: "@coder" })).toBeVisible();
  await expectAccessible(page, "conversation-new");
  await first.press("Enter");
  await first.pressSequentially("greet the world");
  await first.press("Enter");

  const approval = page.getByRole("article", { name: "coder needs approval" });
  await expect(approval).toContainText("touch approved.txt");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("@coder greet the world");
  const { conversation } = await server.api<{ conversation: { worktrees: [{ path: string }] } }>("query($id: ID!) { conversation(id: $id) { worktrees { path } } }", { id: page.url().split("/").at(-1) });
  const file = (name: string) => join(conversation.worktrees[0].path, name);
  expect(existsSync(file("approved.txt"))).toBe(false);
  await expectAccessible(page, "conversation-approval");
  await approval.getByRole("button", { name: "Approve" }).click();
  await expect(transcriptOf(page).getByText("Delivered")).toBeVisible();
  expect(existsSync(file("approved.txt"))).toBe(true);

  await expect(page.locator(".hljs-string")).toHaveText('"hello, world"');
  await expect(page.getByText("The greeting is in one file.")).toBeHidden();
  await button(page, "Thinking").click();
  await expect(page.getByText("The greeting is in one file.")).toBeVisible();
  await page.getByRole("button", { name: "edit greeting.txt" }).click();
  await expectAccessible(page, "conversation");

  await button(page, "Changes").click();
  await expect(page.getByRole("dialog").getByText("hello, world")).toBeVisible();
  await expectAccessible(page, "conversation-diff");
  await button(page, "Revert").click();
  expect(readFileSync(file("greeting.txt"), "utf8")).toBe("hello, world\n");
  await page.getByRole("dialog", { name: "Revert this run?" }).getByRole("button", { name: "Revert" }).click();
  await expect(page.getByText("back to how the run found them")).toBeVisible();
  expect(readFileSync(file("greeting.txt"), "utf8")).toBe("hello\n");
  expect(existsSync(file("approved.txt"))).toBe(false);

  await page.getByRole("link", { name: "All conversations" }).click();
  await expect(page.getByRole("link", { name: /greet the world.*Delivered/ })).toBeVisible();
  await expectAccessible(page, "conversations");
  await page.getByRole("searchbox").fill("absent");
  await expect(page.getByText("Nothing matches")).toBeVisible();
});

test("a run is steered, paused, taken over, stopped and retried", async ({ page, team }) => {
  await model.on("work", { ...turns.hold("Working.", "first"), ...turns.command("true") }, turns.hold("Steered.", "second"));
  await page.goto(team.paths.conversation(await team.conversation()));
  await say(page, "work");
  const transcript = transcriptOf(page);
  await expect(transcript.getByText("Working.")).toBeVisible();
  await expect(composerOf(page)).toHaveAccessibleDescription("Steers coder, who is running");
  await say(page, "Use tabs");

  await button(page, "Pause").click();
  await expect(button(page, "Resume")).toBeVisible();
  await model.release("first");
  await expect(page.getByText("Waits for a person to resume it")).toBeVisible();
  await button(page, "Take over").click();
  await expect(page.getByRole("region", { name: "Under way" })).toContainText(/Agents wait while you edit.*\/app/);
  await expectAccessible(page, "conversation-taken-over");
  await button(page, "Resume").click();
  await button(page, "Hand back").click();
  await page.getByRole("dialog").getByRole("button", { name: "Hand back" }).click();
  await expect(transcript.getByText("Steered.")).toBeVisible();
  await page.getByRole("checkbox", { name: "Show debug notes" }).check();
  await expect(transcript.getByText("The agent took message")).toBeVisible();
  await page.getByRole("checkbox", { name: "Show debug notes" }).uncheck();

  await button(page, "Stop").click();
  await expect(transcript.getByText("Stopped", { exact: true })).toBeVisible();
  await button(page, "Retry").click();
  await expect(transcript.getByText("Working.")).toHaveCount(2);
});

test("a message whose answer is lost is kept, and is not doubled", async ({ page, team }) => {
  await page.goto(team.paths.conversation(await team.conversation()));
  await page.route("/graphql", async (route) => {
    if (!route.request().postData()?.includes("sendMessage")) return route.fallback();
    await route.fetch();
    await route.abort();
  });
  await composerOf(page).fill("Only once");
  await composerOf(page).press("Enter");
  await expect(page.getByRole("alert")).toContainText("Your message is kept");
  await page.unroute("/graphql");

  await page.reload();
  await expect(composerOf(page)).toHaveValue("Only once");
  await composerOf(page).press("Enter");
  await expect(composerOf(page)).toHaveValue("");
  await expect(transcriptOf(page).getByText(defaultReply)).toBeVisible();
  await say(page, "The next");
  await expect(transcriptOf(page).getByText("The next")).toBeVisible();
  await expect(transcriptOf(page).getByText("Only once")).toHaveCount(1);

  await say(page, "/todo Write the docs");
  await expect(page.getByRole("status").filter({ hasText: "Write the docs" })).toBeVisible();
  await page.getByRole("checkbox", { name: "Write the docs" }).click();
  await expect(page.getByRole("checkbox", { name: "Write the docs" })).toBeChecked();
});

test("hostile Markdown stays text, and a viewer has no controls", async ({ page, team }) => {
  await model.on("attack", turns.hostile());
  const conversationID = await team.conversation();
  await team.ended(await team.send(conversationID, `${">".repeat(11_000)} attack`));
  await page.goto(`${team.paths.conversation(conversationID)}#token=${await team.member("Viewer", "VIEWER")}`);
  const transcript = transcriptOf(page);
  await expect(transcript.getByText("End of hostile text.")).toBeVisible();
  await expect(transcript).toContainText("<script>throw new Error");
  await expect(transcript.locator("script, img, iframe, a[href^='javascript']")).toHaveCount(0);
  await expect(transcript.getByRole("link", { name: "View run" })).toBeVisible();
  await expect(composerOf(page).or(button(page, "Retry")).or(button(page, "Take over"))).toHaveCount(0);
});

// An even number. ROUSE_TEST_EVENTS=50000 tries the size that the console is built for.
const events = Number(process.env.ROUSE_TEST_EVENTS) || 2000;

test("a long conversation opens at its end in a bounded page, which follows only from there", async ({ page, team }) => {
  await model.on("flood", turns.flood(events));
  const conversationID = await team.conversation();
  await team.ended(await team.send(conversationID, "flood"));
  await page.goto(team.paths.conversation(conversationID));
  const transcript = transcriptOf(page);
  await expect(transcript.getByText(`Line ${events - 1}`)).toBeInViewport();
  await expect(page.getByRole("progressbar")).toBeHidden({ timeout: 200_000 });
  await expect(transcript.getByText(`Line ${events - 1}`)).toBeInViewport();
  expect(await transcript.locator("*").count()).toBeLessThan(1000);

  await transcript.press("Home");
  await expect(transcript.getByText("Line 1", { exact: true })).toBeInViewport();
  await model.on("more", { text: `${"Filler.\n\n".repeat(60)}The newest.`, hold: "end" });
  await team.send(conversationID, "more");
  await expect(button(page, "Stop")).toBeVisible();
  await expect(transcript.getByText("Line 1", { exact: true })).toBeInViewport();
  await button(page, "Jump to latest").click();
  await expect(transcript.getByText("The newest.")).toBeInViewport();
  await model.on("more", { text: `${"Filler.\n\n".repeat(60)}Newer still.` });
  await team.send(conversationID, "Go on");
  await model.release("end");
  await expect(transcript.getByText("Newer still.")).toBeInViewport();
  expect(await transcript.locator("*").count()).toBeLessThan(1000);
});
