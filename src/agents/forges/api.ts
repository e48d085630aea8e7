import { execFile } from "node:child_process";
import { parse } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, PrecedentError } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";

const TIMEOUT_MS = 60_000;
const MAX_REPLY_BYTES = 64 << 20;
const PAGE_SIZE = 100;
const MAX_PAGES = 50;
const MAX_ATTEMPTS = 3;
const RETRY_MS = 500;
/** GitHub asks for this where a limit names no time. */
const DEFAULT_LIMIT_MS = 60_000;

/** How long a command waits out a rate limit. */
export const COMMAND_PATIENCE_MS = 120_000;

/** The forge gave no answer or asked us to wait, so trying later may work. A write may have happened all the same. */
export class ForgeUnavailable extends PrecedentError {
  readonly retryAt: number;

  constructor(message: string, retryAt = 0) {
    super("forge_unavailable", message);
    this.retryAt = retryAt;
  }
}

/** `gh` or `glab`, and the variables that point it at one host. */
export interface ForgeProgram {
  name: string;
  host: string;
  env: NodeJS.ProcessEnv;
}

interface Reply {
  status: number;
  headers: Headers;
  body: string;
}

/** Repeats `work` while the forge is unavailable, unless it asks for a longer wait than `patienceMs`. */
export async function retrying<Result>(patienceMs: number, work: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ForgeUnavailable) || attempt === MAX_ATTEMPTS) throw error;
      const wait = error.retryAt - Date.now();
      if (wait > patienceMs) throw error;
      await sleep(Math.max(wait + 10, RETRY_MS * attempt));
    }
  }
}

/** For a request that the forge answers by refusing it. */
export function unlessStatus<Result>(status: number, request: Promise<Result>): Promise<Result | undefined> {
  return request.catch((error: unknown) =>
    error instanceof PrecedentError && error.fields.status === status ? undefined : Promise.reject(error),
  );
}

/**
 * A forge's REST API, through its program's `api` command, which alone knows the login. Nothing is repeated here: only
 * the caller can find out whether a write whose reply was lost has happened.
 */
export class ForgeApi {
  readonly #program: ForgeProgram;
  #limit: ForgeUnavailable | undefined;

  constructor(program: ForgeProgram) {
    this.#program = program;
  }

  async get<Result>(path: string): Promise<Result> {
    return JSON.parse((await this.#request("GET", path)).body);
  }

  async write<Result>(method: "POST" | "PUT" | "PATCH", path: string, fields: object): Promise<Result> {
    return JSON.parse((await this.#request(method, path, JSON.stringify(fields))).body);
  }

  /** Every page. Their addresses are ours, so a reply cannot lead the login to another host. */
  async list<Item>(path: string, query: Record<string, string> = {}): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; page <= MAX_PAGES; page++) {
      const search = new URLSearchParams({ ...query, per_page: String(PAGE_SIZE), page: String(page) });
      const { headers, body } = await this.#request("GET", `${path}?${search}`);
      items.push(...JSON.parse(body));
      if (!headers.get("link")?.includes('rel="next"')) return items;
    }
    throw new PrecedentError("too_large", `${path} has more than ${MAX_PAGES * PAGE_SIZE} entries.`);
  }

  async #request(method: string, path: string, input?: string): Promise<Reply> {
    const { name, host } = this.#program;
    // A forge may ban a client that goes on asking.
    if (this.#limit && this.#limit.retryAt > Date.now()) throw this.#limit;
    const sending = input === undefined ? [] : ["--header", "Content-Type: application/json", "--input", "-"];
    const reply = await this.#run(["api", "--include", "--method", method, ...sending, path], input);
    const { status, body } = reply;
    if (status < 300) return reply;
    const retryAt = endOfLimit(reply);
    if (retryAt) {
      const until = new Date(retryAt).toISOString();
      this.#limit = new ForgeUnavailable(`The rate limit at ${host} is used up until ${until}.`, retryAt);
      throw this.#limit;
    }
    const message = `${host} answered ${status} to ${method} ${path.split("?")[0]}: ${oneLine(body, 300)}`;
    if (status >= 500) throw new ForgeUnavailable(message);
    const guidance = status <= 404 ? `\`${name} auth status\` shows whose login it has.` : undefined;
    throw new PrecedentError("forge_refused", message, { guidance, fields: { status } });
  }

  #run(args: string[], input: string | undefined): Promise<Reply> {
    const { name, host, env } = this.#program;
    const plain = { NO_COLOR: "1", CLICOLOR_FORCE: undefined, GH_FORCE_TTY: undefined };
    // Inside a clone, its remotes would choose the host.
    const cwd = parse(process.cwd()).root;
    const options = { cwd, env: { ...process.env, ...plain, ...env }, timeout: TIMEOUT_MS, maxBuffer: MAX_REPLY_BYTES };
    return new Promise((resolve, reject) => {
      const child = execFile(name, args, options, (error, stdout, stderr) => {
        const reply = replyIn(stdout);
        // A failure after a good status means that the body was cut short.
        if (reply && (!error || reply.status >= 300)) return resolve(reply);
        const guidance = `Install it if need be, and run \`${name} auth login --hostname ${host}\`.`;
        if (hasCode(error, "ENOENT"))
          return reject(new PrecedentError("no_forge_program", `${name} is not on the PATH.`, { guidance }));
        if (/auth login|_TOKEN/.test(stderr))
          return reject(new PrecedentError("not_signed_in", `${name} is not signed in to ${host}.`, { guidance }));
        reject(new ForgeUnavailable(`${name} got no answer from ${host}: ${oneLine(stderr, 300) || "it timed out."}`));
      });
      child.stdin?.on("error", () => {}).end(input);
    });
  }
}

function replyIn(output: string): Reply | undefined {
  const [head, status, lines = ""] = /^HTTP\/\S+ (\d{3}).*\r?\n((?:.+\r?\n)*)\r?\n/.exec(output) ?? [];
  if (!head) return undefined;
  const fields = [...lines.matchAll(/^([\w-]+): ([ -~]*)/gm)];
  const headers = new Headers(fields.map(([, name = "", value = ""]): [string, string] => [name, value]));
  return { status: Number(status), headers, body: output.slice(head.length) };
}

/** GitHub also reports a limit as 403. */
function endOfLimit({ status, headers, body }: Reply): number | undefined {
  const header = (name: string): string | null => headers.get(name) ?? headers.get(`x-${name}`);
  const [seconds, isSpent] = [Number(header("retry-after")), header("ratelimit-remaining") === "0"];
  if (status !== 429 && !(status === 403 && (seconds || isSpent || /rate limit/i.test(body)))) return undefined;
  if (seconds) return Date.now() + seconds * 1000;
  return (isSpent && Number(header("ratelimit-reset")) * 1000) || Date.now() + DEFAULT_LIMIT_MS;
}
