import { defaultReply, expect, expectAccessible, model, test } from "./fixtures";

test.use({ signedIn: false });

test("the printed link leads to an agent's first reply", async ({ page, server }) => {
  await page.goto(server.link);
  await page.getByLabel("Workspace name").fill("Acme");
  expect(page.url()).not.toContain("code=");
  await expectAccessible(page, "welcome-workspace");
  await page.keyboard.press("Enter");

  await page.getByLabel("Kind").selectOption("OPENAI");
  await page.getByLabel("API key").fill(model.provider().apiKey);
  await page.getByLabel("Base URL").fill(model.provider().baseURL);
  await page.getByRole("button", { name: "Add provider" }).click();

  const repo = server.makeRepo("shop");
  await page.getByLabel("Path or URL").fill(`${repo}-mistyped`);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("shop-mistyped");
  await page.getByLabel("Path or URL").fill(repo);
  await page.keyboard.press("Enter");

  await expect(page.getByLabel("Agent name")).toBeVisible();
  await page.reload();
  await page.getByLabel("Message", { exact: true }).fill("What is in this repo?");
  await expect(page.getByRole("listitem").filter({ hasText: "Add a repo" })).toContainText("shop");
  await expectAccessible(page, "welcome-message");
  await page.getByRole("button", { name: "Send" }).click();

  await expect(page).toHaveURL(/\/conversations\/.+/);
  await expect(page.getByText(defaultReply).first()).toBeVisible();
});

test.describe("with a key in the server's environment", () => {
  test.use({ serverOptions: { env: { OPENAI_API_KEY: model.provider().apiKey, OPENAI_BASE_URL: model.provider().baseURL } } });

  test("no key is asked for, and the demo runs", async ({ page, server }) => {
    await server.create("Workspace", { name: "Acme" });
    await page.goto(server.link);
    await expect(page.getByText("OpenAI, with the key in the server's environment")).toBeVisible();
    await page.getByRole("button", { name: "Try the demo" }).click();
    await expect(page.getByRole("heading", { name: "Scripted demo" })).toBeVisible();
  });
});
