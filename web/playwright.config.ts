import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  // Playwright empties this folder, so a private build gets its own.
  outputDir: process.env.OUT_DIR ? `${process.env.OUT_DIR}-results` : "test-results",
  workers: 1,
  forbidOnly: process.env.CI === "true",
  reporter: "list",
  // These only end a hang: a loaded machine must pass.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: {
    actionTimeout: 45_000,
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: {
      executablePath: process.env.ROUSE_TEST_CHROMIUM,
      args: [
        "--disable-background-networking",
        "--disable-sync",
        "--disable-component-update",
        // A request to elsewhere fails its test, and must not get there either.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
