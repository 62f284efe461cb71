import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setting } from "./setting";

export interface ServerOptions {
  flags?: string[];
  env?: Record<string, string>;
}

// No test may start an agent program that the machine happens to have.
const absentAgents = ["claude-code", "opencode", "gemini"].flatMap((name) => ["--agent-command", `${name}=absent-${name}`]);

/** The real program, with a home and a data directory of its own. */
export class Server {
  url = "";
  /** The one-time link that its latest start printed. */
  link = "";
  /** The server owner's. */
  token = "";
  log = "";
  private readonly dir = mkdtempSync(join(tmpdir(), "server-"));
  private readonly env = { PATH: process.env.PATH, HOME: join(this.dir, "home") };
  private child?: ChildProcess;

  constructor(private readonly options: ServerOptions) {
    mkdirSync(this.env.HOME);
  }

  /** Starts it, on the port that it had before. */
  async start(): Promise<void> {
    const data = join(this.dir, "data");
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const flags = ["--data", data, "--listen", listen, "--drain", "0", ...absentAgents, ...(this.options.flags ?? [])];
    const child = spawn(setting("ROUSE_TEST_BINARY"), ["serve", ...flags], { env: { ...this.env, ...this.options.env } });
    this.child = child;
    child.stderr.on("data", (chunk: Buffer) => (this.log += chunk.toString()));
    this.link = await new Promise<string>((resolve, reject) => {
      let printed = "";
      child.stdout.on("data", (chunk: Buffer) => {
        printed += chunk.toString();
        const link = /(http:\S+#code=\w+)\s/.exec(printed)?.[1];
        if (link) resolve(link);
      });
      child.on("error", reject);
      child.on("close", () => reject(new Error(`The server did not start:\n${this.log}`)));
    });
    this.url = new URL(this.link).origin;
    this.token = readFileSync(join(data, "owner.token"), "utf8").trim();
  }

  /** SIGKILL is a crash. */
  async stop(signal: "SIGTERM" | "SIGKILL" = "SIGTERM"): Promise<void> {
    const { child } = this;
    if (child?.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, "exit");
  }

  async restart(signal?: "SIGTERM" | "SIGKILL"): Promise<void> {
    await this.stop(signal);
    await this.start();
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Returns an operation's data, and throws its errors. */
  async api<Data = unknown>(query: string, variables: object = {}, token = this.token): Promise<Data> {
    const response = await fetch(`${this.url}/graphql`, {
      method: "POST",
      // A kept connection would be dead after a restart.
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}`, Connection: "close" },
      body: JSON.stringify({ query, variables }),
    });
    const { data, errors } = (await response.json()) as { data: Data; errors?: unknown };
    if (errors) throw new Error(`${query}\n${JSON.stringify(errors)}`);
    return data;
  }

  /** Calls `createKIND`, and returns the new id. */
  async create(kind: string, input: object): Promise<string> {
    const { made } = await this.api<{ made: { id: string } }>(`mutation($input: Create${kind}Input!) { made: create${kind}(input: $input) { id } }`, { input });
    return made.id;
  }

  /** Makes a git repo with one commit on main, and returns its path. */
  makeRepo(name = "app", files: Record<string, string> = { "README.md": "# App\n", "greeting.txt": "hello\n" }): string {
    const repo = join(this.dir, "repos", name);
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(repo, path)), { recursive: true });
      writeFileSync(join(repo, path), content);
    }
    const git = (...args: string[]) => execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: repo, env: this.env });
    git("init", "--quiet", "--initial-branch=main");
    git("add", ".");
    git("commit", "--quiet", "--message=Start");
    return repo;
  }
}
