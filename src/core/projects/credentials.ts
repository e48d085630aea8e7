import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { PrecedentError, UsageError } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { isLoopback } from "../../lib/loopback.ts";
import { readJsonFile } from "../../lib/text-file.ts";
import type { Home } from "./home.ts";

/** What a hub issued: a token of its own, or an OAuth access token with the means to renew it. */
export interface Login {
  token: string;
  oauth?: { client_id: string; refresh_token: string; expires_at: number };
}

/** A person's login is filed apart from each agent's, so that neither is ever sent in place of the other. */
interface ServerLogins {
  person?: Login;
  agents?: Record<string, Login | undefined>;
}

type Servers = Record<string, ServerLogins | undefined>;

/** The logins of this machine's user, or of one named agent, by the origin of the hub that issued them. */
export class Credentials {
  readonly file: string;
  readonly #home: Home;
  readonly #agent: string | undefined;

  constructor(home: Home, agent?: string) {
    this.file = join(home.path, "credentials.json");
    this.#home = home;
    this.#agent = agent;
  }

  origins(): string[] {
    const servers = this.#read();
    return Object.keys(servers).filter((origin) => this.#pick(servers[origin]));
  }

  /** Every agent that has a login on this machine. */
  agents(): { origin: string; name: string }[] {
    return Object.entries(this.#read()).flatMap(([origin, logins]) =>
      Object.keys(logins?.agents ?? {}).map((name) => ({ origin, name })),
    );
  }

  get(origin: string): Login | undefined {
    return this.#pick(this.#read()[origin]);
  }

  /** Replaces a login, or with `undefined` forgets it, while no other process can. */
  async update(
    origin: string,
    change: (login: Login | undefined) => Login | undefined | Promise<Login | undefined>,
  ): Promise<Login | undefined> {
    const { default: writeFileAtomic } = await import("write-file-atomic");
    mkdirSync(this.#home.path, { recursive: true, mode: 0o700 });
    return withLock(this.#home.lockFile("credentials"), async () => {
      const servers = this.#read();
      const logins = servers[origin];
      const login = await change(this.#pick(logins));
      servers[origin] =
        this.#agent === undefined
          ? { ...logins, person: login }
          : { ...logins, agents: { ...logins?.agents, [this.#agent]: login } };
      writeFileAtomic.sync(this.file, `${JSON.stringify({ servers }, null, 2)}\n`, { mode: 0o600 });
      return login;
    });
  }

  #pick(logins: ServerLogins | undefined): Login | undefined {
    const login = this.#agent === undefined ? logins?.person : logins?.agents?.[this.#agent];
    return typeof login?.token === "string" ? login : undefined;
  }

  #read(): Servers {
    const { servers } = readJsonFile(this.file) ?? { servers: {} };
    if (typeof servers === "object" && servers !== null && !Array.isArray(servers)) return servers as Servers;
    throw new PrecedentError("unreadable", `${this.file} is damaged: it has no \`servers\` object.`, {
      guidance: "Move it away and run `precedent auth login` again.",
    });
  }
}

/** The origin by which a hub is known. Fails for an address to which a token would travel in the clear. */
export function hubOrigin(server: string): string {
  const address = server.trim();
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  if (!url || url.username || url.password)
    throw new UsageError("A hub's address looks like https://hub.example.com, with no user name or password in it.");
  if (url.protocol === "https:" || isLoopback(url.hostname)) return url.origin;
  throw new PrecedentError("insecure_server", `${url.origin} is plain HTTP, where others could read a token.`, {
    guidance: "Use the hub's https:// address. Plain HTTP is allowed only to this machine.",
  });
}
