import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type BrowserContext, type Page } from "@playwright/test";

/** Returns a list that gathers what no page may do. */
export async function watch(context: BrowserContext, origin: string): Promise<string[]> {
  const offences: string[] = [];
  const check = (url: string) => {
    if (!url.startsWith("data:") && new URL(url.replace(/^ws/, "http")).origin !== origin) offences.push(`A request left the origin: ${url}`);
  };
  context.on("request", (request) => check(request.url()));
  context.on("page", (page) => page.on("websocket", (socket) => check(socket.url())));
  context.on("weberror", (error) => offences.push(`Uncaught: ${error.error().stack ?? error.error().message}`));
  await context.exposeFunction("reportViolation", (what: string) => offences.push(`The content security policy refused ${what}`));
  await context.addInitScript(`addEventListener("securitypolicyviolation", (e) => reportViolation(e.violatedDirective + " " + e.blockedURI + " in " + e.sourceFile))`);
  return offences;
}

/** Serves the pages and their files from a build that the program does not embed. The headers stay the server's own. */
export async function serveBuild(context: BrowserContext, origin: string, dir: string): Promise<void> {
  await context.route(`${origin}/assets/*`, (route) => route.fulfill({ path: join(dir, new URL(route.request().url()).pathname) }));
  await context.route(
    (url) => url.origin === origin && /^\/($|w\/|settings|graphiql$)/.test(url.pathname),
    async (route) => {
      const policy = (await route.fetch()).headers()["content-security-policy"] ?? "";
      const page = new URL(route.request().url()).pathname === "/graphiql" ? "graphiql.html" : "index.html";
      await route.fulfill({ path: join(dir, page), headers: { "Content-Security-Policy": policy } });
    },
  );
  // Chromium does not count a page that came from here as local, and would keep it from loopback.
  await context.grantPermissions(["local-network-access"]);
}

/** Fails on a serious or critical axe finding in either theme. With SCREENSHOTS set, it saves pictures there under `name`. */
export async function expectAccessible(page: Page, name?: string): Promise<void> {
  const shoot = async (look: string) => {
    if (name && process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${look}.png`) });
  };
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await shoot(colorScheme);
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], preload: false });
    // Only colours differ between the themes.
    const { violations } = await (colorScheme === "dark" ? axe.withRules(["color-contrast", "link-in-text-block"]) : axe).analyze();
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary ?? ""}`));
    expect.soft(findings, `axe on ${name ?? page.url()}, ${colorScheme}`).toEqual([]);
  }
  const viewport = page.viewportSize();
  if (name && process.env.SCREENSHOTS && viewport) {
    await page.setViewportSize({ width: 390, height: 844 });
    await shoot("phone");
    await page.setViewportSize(viewport);
  }
}
