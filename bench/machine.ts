import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const PRECEDENT = fileURLToPath(new URL("../dist/precedent.cjs", import.meta.url));

/** A scratch home and git repository in which to run one program. It is removed at exit. */
export class Machine {
  readonly root = mkdtempSync(join(tmpdir(), "precedent-bench-"));
  readonly home = join(this.root, "home");
  readonly repo = join(this.root, "repo");
  // A bare environment: settings such as extra CA certificates can triple Node's start-up.
  readonly env: NodeJS.ProcessEnv = { PATH: process.env.PATH, LANG: "C.UTF-8", HOME: this.home };
  readonly program: string;

  constructor(program = PRECEDENT) {
    this.program = program;
    for (const folder of [this.home, this.repo]) mkdirSync(folder);
    process.setMaxListeners(0).on("exit", () => rmSync(this.root, { recursive: true, force: true, maxRetries: 3 }));
    this.run(["init", "-q"], { program: "git" });
  }

  run(args: string[], { program = this.program, input = "", mayFail = false } = {}): string {
    const done = spawnSync(program, args, {
      cwd: this.repo,
      env: this.env,
      input,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    if (done.status !== 0 && !(mayFail && done.stdout))
      throw new Error(`${program} ${args[0]}: ${done.error ?? done.stderr}`);
    return done.stdout;
  }

  /** The floor for any command. */
  runBareNode(): void {
    this.run(["-e", ""], { program: process.execPath });
  }

  /** Starts a project and returns its record's folder. */
  init(): string {
    this.run(["init", "bench"]);
    const paths = readdirSync(this.home, { recursive: true, encoding: "utf8" });
    return join(this.home, paths.find((path) => /projects.\w+$/.test(path)) ?? "");
  }

  async serve(args: string[] = [], command = "serve"): Promise<Connection> {
    const child = spawn(this.program, [command, ...args], {
      cwd: this.repo,
      env: this.env,
      stdio: ["pipe", "pipe", "ignore"],
    });
    const connection = new Connection(child);
    await connection.request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "bench", version: "1" },
    });
    connection.send({ method: "notifications/initialized" });
    return connection;
  }
}

interface Answer {
  id: number;
  result?: { content?: { text: string }[]; isError?: boolean };
  error?: { message: string };
}

/** Bare JSON-RPC over stdio. The official client's own work per call would hide most of a server's. */
export class Connection {
  readonly #child: ChildProcess;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #lastId = 0;

  constructor(child: ChildProcess) {
    this.#child = child;
    createInterface({ input: child.stdout as NodeJS.ReadableStream }).on("line", (line) => {
      const answer: Answer = JSON.parse(line);
      this.#waiting.get(answer.id)?.(answer);
      this.#waiting.delete(answer.id);
    });
  }

  send(message: object): void {
    this.#child.stdin?.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  async request(method: string, params: object = {}): Promise<Answer["result"]> {
    const id = ++this.#lastId;
    const answered = new Promise<Answer>((resolve) => this.#waiting.set(id, resolve));
    this.send({ id, method, params });
    const { result, error } = await answered;
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /** A tool's text. A refusal fails, since timing one would prove nothing. */
  async call(name: string, input: object = {}): Promise<string> {
    const result = await this.request("tools/call", { name, arguments: input });
    const text = result?.content?.[0]?.text ?? "";
    if (result?.isError || /^Error|"status": ?"rejected"/.test(text)) throw new Error(`${name}: ${text}`);
    return text;
  }

  /** Known only on Linux. */
  peakMegabytes(): number | undefined {
    if (process.platform !== "linux") return undefined;
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.#child.pid}/status`, "utf8"))?.[1]) / 1024;
  }

  close(): Promise<unknown> {
    this.#child.stdin?.end();
    return new Promise((resolve) => this.#child.once("exit", resolve));
  }
}
