import { SCOPES } from "../src/hub/data/access.ts";
import { Machine, PRECEDENT } from "./machine.ts";
import { Server } from "./suites/hub.ts";

export interface Member {
  hub: Server;
  headers: Record<string, string>;
  /** A tool's envelope. A refusal fails, since timing one would prove nothing. */
  call(tool: string, input: object): Promise<Record<string, unknown>>;
  /** Adds an agent to the project. */
  addAgent(): { email: string; token: string };
}

/** Runs `work` as the member of a new project, on a hub of its own that uses PRECEDENT_DATABASE_URL if it is set. */
export async function asMember(work: (member: Member) => Promise<void>): Promise<void> {
  const machine = new Machine();
  const limits = { PRECEDENT_HUB_TOKEN_LIMIT: "0", PRECEDENT_HUB_ADDRESS_LIMIT: "0" };
  Object.assign(machine.env, limits, { PRECEDENT_DATABASE_URL: process.env.PRECEDENT_DATABASE_URL });
  const name = `bench-${Date.now()}`;
  machine.run(["hub", "add-member", `${name}@example.com`, "--name", name]);
  const token = machine.run(["hub", "token", `${name}@example.com`, "--scope", SCOPES.join()]).trim();
  const headers = { authorization: `Bearer ${token}` };
  const hub = await Server.start([PRECEDENT, "hub", "serve", "--port", "0"], machine.env);
  const call: Member["call"] = async (tool, input) => {
    const response = await fetch(`${hub.url}/api/tools/${tool}`, {
      method: "POST",
      headers,
      body: JSON.stringify(input),
    });
    const { envelope, text } = (await response.json()) as { envelope: Record<string, unknown>; text: string };
    if (!response.ok) throw new Error(`${tool}: ${text}`);
    return envelope;
  };
  const addAgent: Member["addAgent"] = () => {
    const email = `agent-${Date.now()}@example.com`;
    machine.run(["hub", "add-member", email, "--name", email, "--agent", "dev", "--project", name]);
    return { email, token: machine.run(["hub", "token", email, "--scope", "record,board"]).trim() };
  };
  try {
    await call("create_project", { name });
    await work({ hub, headers, call, addAgent });
  } finally {
    await hub.stop();
  }
}
