import { expect, expectAccessible, test } from "./fixtures";

test("every section of the settings changes something, and a viewer gets no controls", async ({ page, server, team }) => {
  const main = page.getByRole("main");
  const dialog = page.getByRole("dialog");
  const press = (name: string) => main.getByRole("button", { name, exact: true }).click();
  const open = (name: string) => page.getByRole("navigation", { name: "Settings" }).getByRole("link", { name }).click();
  const row = (text: string) => main.getByRole("row").filter({ hasText: text });
  async function submit(fields: Record<string, string> = {}) {
    for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
    await dialog.locator("[type=submit]").click();
  }
  async function takeSecret() {
    const secret = await dialog.getByRole("group", { name: "Token" }).innerText();
    await dialog.getByRole("button", { name: "Done" }).click();
    return secret.trim();
  }

  await test.step("general", async () => {
    await page.goto(team.paths.settings());
    await main.getByLabel("Name").fill("Acme Labs");
    await press("Rename");
    await expect(page.getByRole("combobox", { name: "Workspace" })).toHaveText("Acme Labs");
    await main.getByRole("button", { name: /^harness/ }).click();
    await expect(main.getByRole("heading", { name: "Enforces" })).toBeVisible();
    await expect(row("Alive")).toHaveCount(1);
    await expectAccessible(page, "settings-general");
  });

  await test.step("providers", async () => {
    await open("Providers");
    await press("Set a price");
    await submit({ Model: "local-model", Input: "0.25", Output: "2" });
    await expect(row("local-model")).toContainText("$0.25$2.00$0.25$0.25");
    await press("Edit Scripted");
    await submit({ Name: "Local" });
    await expect(main.getByRole("group", { name: "Local", exact: true })).toContainText("A stored key");
    await expectAccessible(page, "settings-providers");
  });

  await test.step("repos", async () => {
    await open("Repos");
    await press("Checks");
    await dialog.getByRole("button", { name: "Add a check" }).click();
    await expectAccessible(page, "settings-checks");
    await submit({ Name: "test", Command: "make test" });
    await press("Push rule");
    await submit({ "Further refs": "refs/tags/v*" });
    await expect(main.getByRole("group", { name: "app" })).toContainText(/refs\/tags\/v\*.*make test/);
    await expectAccessible(page, "settings-repos");
  });

  await test.step("guardrails", async () => {
    await open("Guardrails");
    await press("Add rule");
    await submit({ "Starts with": "terraform apply" });
    await expect(row("terraform apply")).toBeVisible();
    await main.getByLabel("Command", { exact: true }).fill("make && terraform apply");
    await press("Test");
    await expect(main.getByRole("status", { name: "Verdict" })).toContainText("Ask a person");
    await main.getByLabel("Decision for terraform apply").selectOption("DENY");
    await expect(main.getByRole("status", { name: "Verdict" })).toContainText("Deny");
    await main.getByLabel("Allowed hosts").fill("*.example.com\n");
    await main.getByLabel("Seconds to wait for an answer").fill("60");
    await press("Save policy");
    await expect(page.getByText("The policy is saved.")).toBeVisible();
    expect(await server.api("query($id: ID!) { workspace(id: $id) { allowedHosts approvalTimeoutSeconds } }", { id: team.workspaceID })).toEqual({
      workspace: { allowedHosts: ["*.example.com"], approvalTimeoutSeconds: 60 },
    });
    await expectAccessible(page, "settings-guardrails");
  });

  await test.step("skills", async () => {
    await open("Skills");
    await press("Add skill");
    await submit({ Instructions: "---\nname: release\ndescription: Use when asked to cut a release.\n---\nTag the commit." });
    await expect(row("Use when asked to cut a release.")).toBeVisible();
    await expectAccessible(page, "settings-skills");
  });

  await test.step("memory", async () => {
    await server.api(`mutation($id: ID!) { saveFact(workspaceID: $id, text: "Tests need Postgres.") { id } }`, { id: team.workspaceID });
    await open("Memory");
    await press("Add fact");
    await submit({ Fact: "Releases go out on Fridays." });
    await expect(row("Fridays")).toBeVisible();
    await expectAccessible(page, "settings-memory");
    await main.getByLabel("Search facts").fill("Fridays");
    await press("Search");
    await expect(row("Postgres")).toBeHidden();
    await press("Retire this fact");
    await submit();
    await expect(main.getByText("No fact matches")).toBeVisible();
  });

  const viewerToken = await test.step("members", async () => {
    await open("Members");
    await press("New user");
    await submit({ Name: "Reader" });
    const secret = await takeSecret();
    await main.getByLabel("Role of Reader").selectOption("VIEWER");
    await expect(page.getByText("The role is changed.")).toBeVisible();
    await expectAccessible(page, "settings-members");
    return secret;
  });

  await test.step("tokens", async () => {
    await open("Tokens");
    await press("New token");
    await submit({ Name: "Deploys" });
    await expect(dialog.getByText("It cannot be shown again.")).toBeVisible();
    await expectAccessible(page, "settings-secret");
    const secret = await takeSecret();
    await server.api("{ viewer { id } }", {}, secret);
    await press("Revoke Deploys");
    await submit();
    await expect(row("Deploys")).toBeHidden();
    await expect(server.api("{ viewer { id } }", {}, secret)).rejects.toThrow("UNAUTHENTICATED");
    await expectAccessible(page, "settings-tokens");
  });

  await test.step("audit log", async () => {
    await open("Audit log");
    await expect(row("setChecks")).toBeVisible();
    await expectAccessible(page, "settings-audit");
    await main.getByLabel("Filter by mutation").fill("updatework");
    await expect(row("setChecks")).toBeHidden();
    await press("Details of updateWorkspace");
    await expect(dialog).toContainText("Acme Labs");
  });

  await test.step("a viewer", async () => {
    await page.goto(`${team.paths.settings("repos")}#token=${viewerToken}`);
    await expect(main.getByText("make test")).toBeVisible();
    await expect(main.getByRole("button")).toHaveCount(0);
    await expect(main.getByRole("link", { name: "Audit log" })).toBeHidden();
    await open("Guardrails");
    await expect(row("terraform apply")).toContainText("Deny");
    await expect(main.getByLabel("Allowed hosts")).toBeDisabled();
    await expect(main.getByRole("button")).toHaveText(["Test"]);
  });
});
