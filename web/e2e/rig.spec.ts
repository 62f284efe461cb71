import { expect, test } from "./fixtures";
import { setting } from "./setting";

test("the rig notices what no page may do", async ({ page, offences }) => {
  const elsewhere = setting("MODEL_CONTROL_URL");
  // A probe's answer has no content security policy, so requests from it are really made.
  await page.goto("/healthz");
  await page.evaluate((url) => {
    new Image().src = `${url}/image.png`;
    new WebSocket(`${url.replace("http", "ws")}/socket`);
  }, elsewhere);
  await expect.poll(() => offences.join()).toMatch(/left the origin: http.*image\.png/);
  await expect.poll(() => offences.join()).toMatch(/left the origin: ws.*socket/);

  await page.goto("/");
  await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement("style"), { textContent: "p { color: red }" }));
    setTimeout(() => {
      throw new Error("on purpose");
    });
  });
  await expect.poll(() => offences.join()).toContain("policy refused style-src");
  await expect.poll(() => offences.join()).toContain("on purpose");
  expect(offences.splice(0)).toHaveLength(4);
});
