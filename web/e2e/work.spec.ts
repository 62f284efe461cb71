import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, model, test, turns } from "./fixtures";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });
const group = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const field = (page: Page, name: string) => page.getByRole("dialog").getByLabel(name, { exact: true });
const header = (page: Page) => page.getByRole("heading", { level: 1 }).locator("..");
const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function submit(page: Page, name: string) {
  await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("runs are told honestly, and what they spend meets a budget", async ({ page, server, team }) => {
  const { workspaceID, agentID, paths } = team;
  const leadID = await server.create("Agent", { workspaceID, name: "lead", role: "LEAD", model: "no-such-price" });
  const conversation = (title: string, id: string, mode = "CHAT") => team.conversation({ title, agentIDs: [id], mode });
  await model.on("Count the files", { text: "There are two.", tokens: { inputTokens: 200_000, outputTokens: 10_000 } });
  await model.on("Survey the repo", turns.call("task", { prompt: "Count the files" }), turns.hold("Surveyed.", "survey"));

  await test.step("agents are made, edited and seen at work", async () => {
    await page.goto(paths.agents);
    await button(page, "New agent").click();
    await field(page, "Name").fill("tester");
    await field(page, "Reports to").selectOption("lead");
    await field(page, "Provider").selectOption("Scripted");
    await field(page, "Adapter").selectOption("Claude Code, not installed");
    await expect(page.getByText("This adapter cannot use the provider Scripted.")).toBeVisible();
    await field(page, "Adapter").selectOption("Built-in harness");
    await expectAccessible(page, "agent-dialog");
    await submit(page, "Create");

    await link(page, "coder").click();
    await button(page, "Edit").click();
    await field(page, "Reports to").selectOption("lead");
    await field(page, "Monthly ceiling").fill("$.25");
    await submit(page, "Save");
    await expect(group(page, "This month")).toContainText("of $0.25");

    await page.getByRole("main").getByRole("link", { name: "Agents" }).click();
    await team.send(await conversation("Survey", agentID), "Survey the repo");
    const reports = page.getByRole("list", { name: "Org chart" }).getByRole("list").getByRole("listitem");
    await expect(reports).toHaveText([/coder.*Working/, /tester.*Idle/]);
    await expectAccessible(page, "agents");
  });

  await test.step("a run is stopped and retried", async () => {
    await page.getByRole("navigation").getByRole("link", { name: "Runs" }).click();
    await page.getByRole("row").filter({ hasText: "Message" }).getByRole("link", { name: "Survey" }).click();
    await expect(page.getByText("Surveyed.")).toBeVisible();
    await button(page, "Stop").click();
    await expect(header(page)).toContainText("Stopped");
    await model.release("survey");
    await button(page, "Retry").click();
    await expect(link(page, "The run that was retried")).toBeVisible();
    await expect(header(page)).toContainText("Answered");
    await expect(page.getByRole("list", { name: "Run tree" }).getByText("coder · Subagent")).toHaveCount(2);
    await expect(group(page, "Usage")).toContainText("With subagents");
    await tab(page, "Prompt");
    await expect(page.getByRole("tabpanel")).toContainText("Survey the repo");
    await expectAccessible(page, "run");
  });

  await test.step("a plan that never came is no success, and an unpriced run is not free", async () => {
    await page.getByRole("navigation").getByRole("link", { name: "Runs" }).click();
    await team.send(await conversation("Roadmap", leadID, "PLAN"), "Plan the quarter");
    await expect(page.getByRole("row", { name: /Roadmap/ })).toContainText(/Delivered nothing.*Unpriced/);
    await expectAccessible(page, "runs");
    await page.getByLabel("Liveness").selectOption("Empty");
    await expect(page.getByText("1 of 1 run")).toBeVisible();
    await page.reload();
    await expect(page.getByText("1 of 1 run")).toBeVisible();
    await link(page, "Roadmap").click();
    await expect(page.getByText("It ended without a plan, which its mode requires.")).toBeVisible();
    await expectAccessible(page, "run-empty");
  });

  await test.step("a review shows its findings and verdict", async () => {
    const finding = turns.call("record_finding", { severity: "MAJOR", title: "The greeting is curt", path: "greeting.txt", line: 1 });
    await model.on("Look it over", finding, turns.call("submit_verdict", { verdict: "REQUEST_CHANGES", summary: "Not yet." }), turns.say("Reviewed."));
    await page.goto(paths.run(await team.send(await conversation("Review", leadID, "REVIEW"), "Look it over")));
    await expect(group(page, "Review")).toContainText(/Request changes.*Not yet.*Major The greeting is curt greeting.txt:1/s);
  });

  await test.step("spend is charted and exported", async () => {
    await page.goto(`${paths.spend}?period=7`);
    await expect(page.getByRole("img", { name: "Cost by day and agent" })).toBeVisible();
    await expect(page.getByRole("row", { name: /lead/ })).toContainText("Unpriced");
    await expectAccessible(page, "spend");
    await page.getByLabel("Stack by").selectOption("By model");
    await page.getByLabel("Measure").selectOption("Tokens");
    await expect(page.getByRole("list", { name: "Legend" })).toContainText("no-such-price");
    const download = page.waitForEvent("download");
    await button(page, "CSV").click();
    expect(readFileSync(await (await download).path(), "utf8")).toMatch(/no-such-price.*unpriced/);
  });

  await test.step("budgets are set, and an incident leads to its paused agent", async () => {
    await tab(page, "Budgets");
    await button(page, "New policy").click();
    await field(page, "Name").fill("Team");
    await field(page, "Monthly ceiling").fill("$1,200.50");
    await submit(page, "Create");
    await button(page, "Link Team").click();
    await submit(page, "Link");
    await expect(page.getByRole("meter", { name: "The whole workspace" })).toHaveAttribute("aria-valuetext", /of \$1,200\.50/);
    await expect(group(page, "Agents' own ceilings")).toContainText("Ceiling reached");
    await expectAccessible(page, "budgets");
    await button(page, "Unlink The whole workspace").click();
    await expect(group(page, "Team")).toContainText("no effect");
    await button(page, "Delete Team").click();
    await submit(page, "Delete");

    await tab(page, "Incidents");
    const incident = page.getByRole("row", { name: /Hard limit/ });
    await expect(incident).toContainText("$0.25");
    await expectAccessible(page, "incidents");
    await incident.getByRole("link").click();
    await expect(page.getByText("A paused agent still runs.")).toBeVisible();
    await expect(page.getByRole("table", { name: "Runs" })).toBeVisible();
    await expectAccessible(page, "agent");
    await button(page, "Resume").click();
    await expect(button(page, "Pause")).toBeVisible();
    await button(page, "Archive coder").click();
    await submit(page, "Archive");
    await expect(header(page)).toContainText("Archived");
  });
});

const release = `name: release
triggers:
  - webhook: true
steps:
  notes:
    agent: coder
    prompt: Write the notes.
    inputs:
      version: input.version
  lint:
    script: echo all clean
  gate:
    needs: [notes, lint]
    approval: Ship it?
  ship:
    needs: [gate, notes]
    script: echo shipped
`;

test("tickets cross the board, and a pipeline waits for a person", async ({ page, server, team }) => {
  const { workspaceID, repoID, paths } = team;
  await server.api("mutation($input: SetChecksInput!) { setChecks(input: $input) { id } }", { input: { repoID, checks: [{ name: "greets", command: "grep howdy greeting.txt" }] } });
  await model.on("Change the greeting", turns.write("greeting.txt", "howdy\n"), turns.say("It now says **howdy**."));
  await server.create("Ticket", { workspaceID, title: "Agree on the wording" });
  await server.create("Ticket", { workspaceID, title: "Translate the README" });
  const column = (name: string) => page.getByRole("region", { name, exact: true });

  await test.step("a blocked ticket is done once its blocker is", async () => {
    await page.goto(paths.tickets);
    await button(page, "New ticket").click();
    await field(page, "Title").fill("Change the greeting");
    await field(page, "Blocked by").fill("wording");
    await button(page, "Agree on the wording").click();
    await field(page, "Assign to").selectOption("coder");
    await submit(page, "Create");
    await expect(column("Blocked")).toContainText("Change the greeting");

    await column("Open").getByRole("listitem").filter({ hasText: "Translate" }).dragTo(column("In review"));
    await submit(page, "Move");
    await expect(column("In review")).toContainText("Translate the README");
    await expectAccessible(page, "tickets");

    await button(page, "Move Agree on the wording").press("Enter");
    await field(page, "Status").selectOption("Done");
    await submit(page, "Move");
    await expect(column("Done").getByRole("link", { name: "Agree on the wording" })).toBeFocused();
    await column("Done").getByRole("link", { name: "Change the greeting" }).click();
    await expect(group(page, "Result")).toContainText("It now says howdy.");
    await expect(group(page, "Checks")).toContainText(/Check passed.*greets/);
    await button(page, "Edit").click();
    await field(page, "Description").fill("Be friendlier.");
    await submit(page, "Save");
    await expect(page.getByText("Be friendlier.")).toBeVisible();
    await expect(group(page, "Blocked by")).toContainText("Agree on the wording");
    await tab(page, "Changes");
    await expect(page.getByRole("tabpanel")).toContainText("howdy");
    await expectAccessible(page, "ticket");

    await group(page, "Blocked by").getByRole("link").click();
    await expect(header(page)).toContainText("Agree on the wording");
    await button(page, "Assign").click();
    await field(page, "Agent").selectOption("coder");
    await submit(page, "Assign");
    await page.getByRole("table", { name: "Runs" }).getByRole("link").click();
    await expect(group(page, "Why it woke").getByRole("link", { name: "Agree on the wording" })).toBeVisible();
  });

  await test.step("a pipeline is written, with its mistake pointed out", async () => {
    await page.getByRole("navigation").getByRole("link", { name: "Pipelines" }).click();
    await button(page, "New pipeline").click();
    await expect(field(page, "Definition, as YAML")).toHaveValue(/coder/);
    await submit(page, "Save");
    await expect(header(page)).toContainText("change");
    await button(page, "Edit").click();
    await field(page, "Definition, as YAML").fill(release.replace("[notes, lint]", "[notes, lnit]"));
    await button(page, "Save").click();
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/Line 13: .*needs: \[notes, lnit\]/);
    await expectAccessible(page, "pipeline-editor");
    await field(page, "Definition, as YAML").fill(release);
    await submit(page, "Save");
    await button(page, "Turn off").click();
    await expect(button(page, "Turn on")).toBeVisible();
    await button(page, "New secret").click();
    await button(page, "Make a secret").click();
    await expect(page.getByRole("dialog")).toContainText("whsec_");
    await submit(page, "Done");
    await expectAccessible(page, "pipeline");
  });

  await test.step("one run is approved, and the next cancelled", async () => {
    await button(page, "Start").click();
    await field(page, "Input").fill('{"version": "1.2.0"}');
    await submit(page, "Start");
    await expect(button(page, "gate: Waiting, after notes and lint")).toBeVisible();
    await button(page, /^notes: Completed/).press("Enter");
    await expect(group(page, "Step notes")).toContainText("1.2.0");
    await expectAccessible(page, "pipeline-run");
    await button(page, "Approve").click();
    await button(page, /^ship: Completed/).click();
    await expect(group(page, "Step ship")).toContainText(/Log.*shipped/s);

    await button(page, "Start again").click();
    await submit(page, "Start");
    await button(page, "Cancel run").click();
    await submit(page, "Stop its steps");
    await expect(header(page)).toContainText("Cancelled");
    await page.getByRole("navigation").getByRole("link", { name: "Pipelines" }).click();
    await expect(page.getByRole("table", { name: "Pipeline runs" }).getByRole("row", { name: /release/ })).toHaveText([/Cancelled/, /Completed.*4 of 4/]);
    await expectAccessible(page, "pipelines");
  });

  await test.step("a viewer gets no controls", async () => {
    await page.goto(`${paths.tickets}#token=${await team.member("Viewer", "VIEWER")}`);
    await expect(column("Done")).toContainText("Change the greeting");
    await expect(page.getByRole("main").getByRole("button")).toHaveCount(0);
  });
});
