import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Machine, PRECEDENT } from "../bench/machine.ts";
import { Home } from "../src/core/projects/home.ts";
import { SCOPES } from "../src/hub/data/access.ts";
import { createHubProject } from "../src/hub/data/create-project.ts";
import { HubContext } from "../src/hub/data/hub-context.ts";
import { requireMember } from "../src/hub/data/members.ts";
import { withTeam } from "../src/hub/data/team.ts";

export type Call = <Envelope = Record<string, unknown>>(tool: string, input: object) => Promise<Envelope>;

export const ADMIN = "you@example.com";

/** The built hub in a scratch home, with one admin. */
export class ScratchHub {
  readonly machine = new Machine();
  url = "";
  #process: ChildProcess | undefined;

  /** Resolves to the admin's way of calling tools. */
  async start(): Promise<Call> {
    const hub = spawn(PRECEDENT, ["hub", "serve", "--port", "0"], {
      env: this.machine.env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.#process = hub;
    process.on("exit", () => hub.kill());
    let output = "";
    for await (const chunk of hub.stdout.iterator({ destroyOnReturn: false })) {
      output += chunk;
      this.url = /listening at (http:[^\s,]+)/.exec(output)?.[1] ?? "";
      if (this.url) break;
    }
    if (!this.url) throw new Error("The hub did not start.");
    this.machine.run(["hub", "add-member", ADMIN, "--name", "Demo admin", "--role", "admin"]);
    return this.callerWith(this.machine.run(["hub", "token", ADMIN, "--scope", SCOPES.join()]).trim());
  }

  /** `documents` are its record's files, by path. Resolves to its id. */
  addProject(name: string, documents: Record<string, string>): Promise<string> {
    return withTeam(new Home(join(this.machine.home, ".precedent")), async (team) => {
      const actor = {
        member: await requireMember(team.database, ADMIN),
        credential: "setup",
        scopes: SCOPES,
        readOnly: false,
      };
      const context = new HubContext(team, { actor, operation: "create_project", transport: "cli" });
      return (await createHubProject(context, { name, documents })).id;
    });
  }

  callerWith(token: string): Call {
    return async <Envelope>(tool: string, input: object) => {
      const request = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
      const response = await fetch(`${this.url}/api/tools/${tool}`, request);
      const { envelope, text } = (await response.json()) as { envelope: Envelope; text: string };
      if (!response.ok) throw new Error(`${tool}: ${text}`);
      return envelope;
    };
  }

  /** It signs the admin in once. */
  signInLink(): string {
    return this.machine.run(["hub", "sign-in-link", ADMIN]).trim();
  }

  async stop(): Promise<void> {
    if (this.#process?.kill()) await once(this.#process, "close");
  }
}
