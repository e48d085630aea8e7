import { type SpawnSyncReturns, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { devNull } from "node:os";
import { dirname, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { hasCode, PrecedentError, Refusal } from "./errors.ts";

const MAX_OUTPUT = 256 * 1024 * 1024;
const TIMEOUT_MS = 600_000;

/** Each of these could name a program, or change the output that we read. */
const OVERRIDES = [
  "core.fsmonitor=false",
  `core.hooksPath=${devNull}`,
  "core.quotePath=false",
  "log.showSignature=false",
  "log.follow=false",
  "log.showRoot=true",
  "log.diffMerges=separate",
  "i18n.logOutputEncoding=UTF-8",
  "color.ui=never",
  "color.diff=never",
  "diff.orderFile=/dev/null",
  "diff.suppressBlankEmpty=false",
  "maintenance.auto=false",
].flatMap((setting) => ["-c", setting]);

/** Git exports these to its hooks, and they would turn every command towards the hook's own checkout. */
const PLACES = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_COMMON_DIR",
  "GIT_INDEX_FILE",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_CONFIG",
];

/** These would change what we ask or read. Magit sets the first for the hooks of its commits. */
const UNSET = {
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_GLOB_PATHSPECS: undefined,
  GIT_NOGLOB_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
  GIT_DIFF_OPTS: undefined,
};

/** Among a repository's own settings: its filters, and the events of the hooks that it defines. */
const OWN_PROGRAM = /^filter\.|^hook\..*\.event$/s;

/** Settings that a clone usually has, none of which names a program for a fetch to start. */
const SAFE_TO_FETCH_WITH = [
  /^(?:branch|commit|diff|extensions|filter|include|includeif|index|lfs|maintenance|merge|pull|push|submodule|user)\./,
  /^core\.(?!.*(?:command|proxy|askpass))/,
  /^remote\..+\.(?:url|pushurl|fetch|tagopt|promisor|partialclonefilter|gh-resolved)$/,
  /^(?:http\.(?:.+\.)?extraheader|url\..+\.insteadof|gc\.auto)$/,
];

/** These run neither, so they are spared the extra process that lists the settings. */
const RUN_NO_PROGRAMS = new Set(["config", "init", "rev-parse", "rev-list", "ls-tree", "grep"]);

/** Flags for whatever compares files, so that no driver, converter or submodule's own git is run. */
export const PLAIN_DIFF = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];

type Finished = SpawnSyncReturns<Buffer>;

export function withoutGitPlaces(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !PLACES.includes(name)));
}

/** Runs git in a folder that anyone may have prepared: its config cannot make git start a program or fetch. */
export class Git {
  readonly #cwd: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #timeoutMs: number | undefined;
  #ownSettings: string[] | undefined;

  /** `places` names a repository or an index other than the folder's own. `timeoutMs` limits each command that blocks. */
  constructor(
    cwd: string,
    places: { GIT_DIR?: string; GIT_WORK_TREE?: string; GIT_INDEX_FILE?: string } = {},
    timeoutMs?: number,
  ) {
    this.#timeoutMs = timeoutMs;
    this.#cwd = resolve(cwd);
    this.#env = {
      ...withoutGitPlaces(process.env),
      ...places,
      ...UNSET,
      GIT_ALLOW_PROTOCOL: "none",
      GIT_TERMINAL_PROMPT: "0",
      GIT_OPTIONAL_LOCKS: "0",
      PRECEDENT_EMPTY: "",
    };
  }

  /** Lets a partial clone fetch what it lacks over the network, unless its own settings could name a program for that. */
  allowFetching(): void {
    if (this.#settings().every((key) => SAFE_TO_FETCH_WITH.some((safe) => safe.test(key))))
      this.#env.GIT_ALLOW_PROTOCOL = "https:http:ssh:git";
  }

  /** For another folder of the same repository. It may fetch if this may. */
  at(folder: string): Git {
    const git = new Git(folder);
    git.#env.GIT_ALLOW_PROTOCOL = this.#env.GIT_ALLOW_PROTOCOL;
    return git;
  }

  bytes(args: string[], input?: string): Buffer {
    const { status, stdout, stderr } = this.#run(args, input);
    if (status === 0) return stdout;
    throw failure(args, stderr.toString());
  }

  text(args: string[]): string {
    return this.bytes(args).toString();
  }

  /** The output of a command that was given `-z`. */
  fields(args: string[]): string[] {
    return this.text(args).split("\0").slice(0, -1);
  }

  /** For a question that git answers by failing. */
  attempt(args: string[]): string | undefined {
    const { status, stdout } = this.#run(args);
    return status === 0 ? stdout.toString().trim() : undefined;
  }

  /** For a question that git answers with 0 or 1. Nothing, if it could not say. */
  holds(args: string[]): boolean | undefined {
    const { status } = this.#run(args);
    return status === 0 || status === 1 ? status === 0 : undefined;
  }

  /** The id of the commit that a ref names. Only such an id is ever passed on to other commands. */
  commitOf(ref: string): string | undefined {
    if (/^-|\0/.test(ref)) return undefined;
    const id = this.attempt(["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
    return id && /^[0-9a-f]+$/.test(id) ? id : undefined;
  }

  /** The bytes of each object, in order. */
  blobs(ids: string[]): Buffer[] {
    if (ids.length === 0) return [];
    const batch = this.bytes(["cat-file", "--batch"], `${ids.join("\n")}\n`);
    let end = -1;
    return ids.map((id) => {
      const start = batch.indexOf("\n", end + 1) + 1;
      const size = Number(batch.toString("latin1", end + 1, start).split(" ")[2]);
      if (Number.isNaN(size)) throw new PrecedentError("git_failed", `This clone does not have the object ${id}.`);
      end = start + size;
      return batch.subarray(start, end);
    });
  }

  /** The fields of a command that was given `-z`, some at a time, for output that may be too large to hold. */
  async *stream(args: string[]): AsyncGenerator<string[]> {
    const child = spawn("git", this.#arguments(this.#withoutPrograms(args)), {
      ...this.#options,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const ended = Promise.all([text(child.stderr), once(child, "close")]);
    // It is awaited below, unless the reader stops early.
    ended.catch(() => {});
    try {
      let rest = "";
      for await (const chunk of child.stdout.setEncoding("utf8")) {
        const fields = (rest + chunk).split("\0");
        rest = fields.pop() ?? "";
        yield fields;
      }
      const [stderr, [status]] = await ended;
      if (status !== 0) throw failure(args, stderr);
    } finally {
      child.kill();
    }
  }

  /** The names of the repository's own filters, which are not run. */
  filtersOff(): Set<string> {
    return new Set(this.#settings().flatMap((key) => /^filter\.(.*)\./s.exec(key)?.[1] ?? []));
  }

  /** The keys that the repository sets itself, and not the user or the system. */
  #settings(): string[] {
    this.#ownSettings ??= this.fields(["config", "-z", "--show-scope", "--name-only", "--list"]).filter(
      (_, at, all) => at % 2 === 1 && (all[at - 1] === "local" || all[at - 1] === "worktree"),
    );
    return this.#ownSettings;
  }

  #run(args: string[], input?: string): Finished {
    return this.#spawn(this.#withoutPrograms(args), input);
  }

  #withoutPrograms(args: string[]): string[] {
    if (RUN_NO_PROGRAMS.has(args[0] ?? "")) return args;
    // The user's own filters, such as Git LFS, stay on. Unlike -c, --config-env takes a name with "=" in it.
    const programs = this.#settings().filter((key) => OWN_PROGRAM.test(key));
    return [...programs.map((key) => `--config-env=${key}=PRECEDENT_EMPTY`), ...args];
  }

  #arguments(args: string[]): string[] {
    return ["-C", this.#cwd, ...OVERRIDES, ...args];
  }

  /** Windows looks for a program in the folder that it starts in, before the PATH. */
  get #options(): { cwd: string; env: NodeJS.ProcessEnv } {
    return { cwd: dirname(process.execPath), env: this.#env };
  }

  #spawn(args: string[], input?: string): Finished {
    const done = spawnSync("git", this.#arguments(args), {
      ...this.#options,
      input,
      maxBuffer: MAX_OUTPUT,
      timeout: this.#timeoutMs,
    });
    if (hasCode(done.error, "ENOENT")) throw new PrecedentError("no_git", "This needs git, which is not on the PATH.");
    if (hasCode(done.error, "ENOBUFS")) throw new Refusal("too_large", `git gave more than ${MAX_OUTPUT >> 20} MB.`);
    if (done.error && !hasCode(done.error, "EPIPE")) throw done.error;
    return done;
  }
}

export interface OwnGitOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Leaves the user's hooks on. A push needs them: that is when Git LFS uploads. */
  withHooks?: boolean;
}

/**
 * Runs git in the user's own clone, without blocking. Its remotes can be reached and its filters stay on, or a file that
 * one encrypts would be committed in the clear. Git has no terminal, so ssh cannot wait for an answer and Ctrl-C cannot
 * cut a commit short.
 */
export function ownGit(cwd: string, args: string[], options: OwnGitOptions = {}): Promise<string> {
  const { input, env, signal, withHooks } = options;
  const child = spawn("git", [...(withHooks ? [] : OVERRIDES), ...args], {
    cwd,
    env: { ...withoutGitPlaces(process.env), ...UNSET, GIT_TERMINAL_PROMPT: "0", ...env },
    signal,
    detached: true,
  });
  const timeout = setTimeout(() => child.kill(), TIMEOUT_MS);
  child.stdin.on("error", () => {}).end(input);
  return new Promise<string>((resolve, reject) => {
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text: string) => {
        if (output[stream].length <= MAX_OUTPUT) output[stream] += text;
        else reject(failure(args, `It gave more than ${MAX_OUTPUT >> 20} MB.`));
      });
    }
    child.on("error", (error) =>
      reject(failure(args, hasCode(error, "ENOENT") ? `git or ${cwd} is missing.` : error.message)),
    );
    child.on("close", (status, killedBy) => {
      if (status === 0) resolve(output.stdout.replace(/\n$/, ""));
      else reject(failure(args, output.stderr || `It ended with ${status ?? killedBy}.`));
    });
  }).finally(() => clearTimeout(timeout));
}

function failure([command]: string[], reason: string): PrecedentError {
  const trust = /git config --global --add safe\.directory .*/.exec(reason)?.[0];
  if (trust) {
    return new PrecedentError(
      "untrusted_repository",
      "Git will not read this repository: it belongs to another user.",
      {
        guidance: `If you trust it, as in a CI container, run: ${trust}`,
      },
    );
  }
  if (/unknown option\W+(?:config-env|show-scope|no-relative|no-write-fetch-head)/.test(reason))
    return new PrecedentError("no_git", "This needs git 2.31 or later.");
  if (/promisor/i.test(reason)) {
    return new PrecedentError("partial_clone", "This partial clone lacks some earlier versions of files.", {
      guidance: "Run this in a full clone.",
    });
  }
  return new PrecedentError("git_failed", `git ${command} failed: ${reason.trim().slice(0, 500)}`);
}
