import { expect, expectAccessible, model, test, turns } from "./fixtures";

test("a question, a plan, a proposal and a step are decided in the inbox", async ({ page, server, team }) => {
  const { workspaceID } = team;
  await page.goto(team.paths.inbox);
  await expect(page.getByText("Nothing waits for you")).toBeVisible();

  await model.on("ask", turns.ask("Which database?", ["SQLite", "Postgres"]), turns.say("Thanks."));
  await model.on("plan", turns.plan("Add a cache", "Measure", "Build it"), turns.say("Planned."));
  const tickets = [{ key: "api", title: "Write the API", role: "builder" }];
  await model.on("organise", turns.call("propose_orchestration", { goal: "Ship search", roles: [{ name: "builder", agent: "coder" }], tickets, budget_dollars: 20 }), turns.say("Proposed."));
  await team.send(await team.conversation({ title: "Storage" }), "ask");
  await team.send(await team.conversation({ mode: "PLAN" }), "plan");
  await team.send(await team.conversation({ mode: "ORCHESTRATE" }), "organise");
  const { savePipeline } = await server.api<{ savePipeline: { id: string } }>(
    `mutation($workspaceID: ID!) { savePipeline(workspaceID: $workspaceID, definition: {name: "release", steps: [{key: "ship", kind: APPROVAL, message: "Ship it?"}]}) { id } }`,
    { workspaceID },
  );
  await server.api("mutation($id: ID!) { startPipeline(id: $id) { id } }", savePipeline);

  const card = (text: string) => page.getByRole("article").filter({ hasText: text });
  await expect(page.getByRole("article")).toHaveCount(4);
  await expect(card("Ship search")).toContainText("coder as builder");
  await expectAccessible(page, "inbox");
  await card("Which database?").getByRole("button", { name: "Postgres" }).click();
  await expect(page.getByRole("article")).toHaveCount(3);
  await card("Ship it?").getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("article")).toHaveCount(2);
  await card("Ship search").getByRole("button", { name: "Reject" }).click();
  await expect(page.getByRole("article")).toHaveCount(1);
  await card("Add a cache").getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText("Nothing waits for you")).toBeVisible();

  const decided = `query($workspaceID: ID!) { workspace(id: $workspaceID) {
    questions { edges { node { answer } } } plans { edges { node { status } } } orchestrations { edges { node { status } } } pipelineRuns { edges { node { steps { status } } } }
  } }`;
  expect(JSON.stringify(await server.api(decided, { workspaceID }))).toMatch(/Postgres.*APPROVED.*REJECTED.*COMPLETED/);

  const unread = page.getByRole("link", { name: /^Unread:.*question/ });
  await expect(unread).toBeVisible();
  await expectAccessible(page, "inbox-notifications");
  await page.getByRole("button", { name: "Mark all as read" }).click();
  await expect(unread).toBeHidden();

  await model.on("Write the API", turns.hold("Writing.", "never"));
  await team.send(await team.conversation({ mode: "ORCHESTRATE" }), "organise");
  await card("Ship search").getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText("Proposal approved.")).toBeVisible();
  const inProgress = async () => {
    const { workspace } = await server.api<{ workspace: { tickets: { edges: { node: { id: string } }[] } } }>(
      `query($workspaceID: ID!) { workspace(id: $workspaceID) { tickets(where: {status: IN_PROGRESS, titleContainsFold: "API"}) { edges { node { id } } } } }`,
      { workspaceID },
    );
    return workspace.tickets.edges[0]?.node;
  };
  await expect.poll(inProgress).toBeDefined();
  await server.api("mutation($id: ID!) { updateTicket(id: $id, input: {status: IN_REVIEW}) { id } }", await inProgress());
  await card("is in review").getByRole("link", { name: "Open the ticket" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Write the API");
});
