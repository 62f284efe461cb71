// Run the specs from the repo's root. What follows -args goes to `playwright test`, and starts with a file's name:
//
//   go test ./test/console -count=1 -v -args settings -g "tokens"
//
//   ROUSE_TEST_BINARY    a built rouse, to save building one
//   ROUSE_TEST_CHROMIUM  the browser, if it is not `chromium` on PATH
//   ROUSE_TEST_EVENTS    how many events the long conversation has
//   OUT_DIR              the absolute path that `npm run build` was given, to test that build and not the embedded one
//   SCREENSHOTS          a folder in which `expectAccessible(page, NAME)` saves the page in both themes and at phone width
//
// A failure leaves a screenshot, the page's outline and the server's log in web/test-results, or in OUT_DIR-results.
//
//   test("an edit is shown", async ({ page, team }) => {
//     await model.on("fix it", turns.write("a.txt", "new\n"), turns.hold("Done.", "end"));
//     const conversationID = await team.conversation();
//     await team.send(conversationID, "fix it");
//     await page.goto(team.paths.conversation(conversationID));
//     await expect(page.getByText("Done.")).toBeVisible();
//     await model.release("end");
//     await expectAccessible(page, "conversation");
//   });
//
// Each test has a `server` of its own (server.ts), and `team` fills it (team.ts). A message that matches no `model.on` gets `defaultReply`.
// `page` is signed in as the server owner, unless `test.use({ signedIn: false })`. To be someone else, go to `PATH#token=TOKEN`.
// Every test fails if a request leaves the server's origin, the content security policy refuses something, or an error is uncaught.
import { writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serveBuild, watch } from "./browser";
import { model } from "./model";
import { Server, type ServerOptions } from "./server";
import { makeTeam, type Team } from "./team";

export { expectAccessible } from "./browser";
export { defaultReply, model, turns, type Turn } from "./model";
export { expect };

interface Fixtures {
  signedIn: boolean;
  serverOptions: ServerOptions;
  server: Server;
  team: Team;
  /** What will fail the test when it ends. */
  offences: string[];
}

export const test = base.extend<Fixtures>({
  signedIn: [true, { option: true }],
  serverOptions: [{}, { option: true }],

  async server({ serverOptions }, provide, info) {
    await model.reset();
    const server = new Server(serverOptions);
    try {
      await server.start();
      await provide(server);
    } finally {
      await server.remove();
    }
    if (info.status !== info.expectedStatus) writeFileSync(info.outputPath("server.log"), server.log);
  },

  team: async ({ server }, provide) => provide(await makeTeam(server)),
  baseURL: ({ server }, provide) => provide(server.url),
  storageState: ({ server, signedIn }, provide) =>
    provide({ cookies: [], origins: signedIn ? [{ origin: server.url, localStorage: [{ name: "rouse.token", value: server.token }] }] : [] }),

  offences: [
    async ({ context, server }, provide) => {
      const offences = await watch(context, server.url);
      if (process.env.OUT_DIR) await serveBuild(context, server.url, process.env.OUT_DIR);
      await provide(offences);
      expect(offences).toEqual([]);
    },
    { auto: true },
  ],
});
