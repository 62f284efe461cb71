import { expect, expectAccessible, model, test, turns } from "./fixtures";

test.use({ signedIn: false });

test("GraphiQL signs in, runs its examples and shows events as they happen", async ({ page, server, team }) => {
  const conversationID = await team.conversation({ title: "Explored" });
  const result = page.getByRole("region", { name: "Result Window" });
  const execute = () => page.getByRole("button", { name: /^Execute query/ }).click();

  await page.goto("/graphiql");
  await page.getByLabel("Token").fill(server.token);
  await page.keyboard.press("Enter");
  await expect(page.getByText("serverInfo")).toBeVisible();
  await execute();
  await expect(result).toContainText("Acme");
  await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
  await expect(page.getByText("Root Types")).toBeVisible();
  await expectAccessible(page, "graphiql");
  await page.getByRole("button", { name: "Hide Documentation Explorer" }).click();

  await page.getByRole("button", { name: "Live", exact: true }).click();
  await expect(page.getByText(conversationID)).toBeVisible();
  await execute();
  await expect(result).toContainText(`"received": 0`);
  await model.on("take your time", turns.hold("Working.", "end"));
  await team.send(conversationID, "take your time");
  await expect(result).toContainText("TextEvent");
  await expect(result).not.toContainText("DoneEvent");
  await model.release("end");
  await expect(result).toContainText("DoneEvent");
  await expect(page.locator("body")).toHaveClass("graphiql-light");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveClass("graphiql-dark");
  await server.stop();
  await expect(result).toContainText(`"subscription": "failed"`);

  const saved = await page.evaluate(() => [...Object.entries<string>(localStorage), ...Object.entries<string>(sessionStorage)]);
  expect(saved.map(([key]) => key)).toContain("graphiql:queries");
  expect(saved.filter(([, value]) => value.includes(server.token)).map(([key]) => key)).toEqual(["rouse.token"]);
});
