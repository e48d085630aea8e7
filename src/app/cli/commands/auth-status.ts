import * as v from "valibot";
import { Credentials, hubOrigin } from "../../../core/projects/credentials.ts";
import type { Home } from "../../../core/projects/home.ts";
import { HubClient, HubOffline } from "../../../core/projects/hub-client.ts";
import { described } from "../../../core/tools/arguments.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { defineCommand } from "../command.ts";
import { describe, identityIn, WHOAMI } from "../login/identity.ts";

const TIMEOUT_MS = 10_000;

export default defineCommand({
  description: "Show the hubs that you are signed in to, and check each login. Exits 1 unless all of them work.",
  input: v.object({ server: v.optional(described(v.string(), "Only this hub")) }),
  positional: ["server"],
  takesNoProject: true,
  examples: [""],
  async run({ server }, { home }) {
    const origins = server ? [hubOrigin(server)] : new Credentials(home).origins();
    const checked = await Promise.all(origins.map((origin) => check(home, origin)));
    return {
      text: checked.map(({ line }) => line).join("\n") || "Not signed in. Run `precedent auth login --server <URL>`.",
      json: checked.map(({ json }) => json),
      failed: checked.length === 0 || checked.some(({ json }) => json.state !== "signed_in"),
    };
  },
});

async function check(home: Home, server: string) {
  try {
    const response = await new HubClient(home, server).fetch(WHOAMI, { method: "POST", timeoutMs: TIMEOUT_MS });
    const identity = await identityIn(response, server);
    return {
      line: `Signed in to ${server} as ${describe(identity)}.`,
      json: { server, state: "signed_in", ...identity },
    };
  } catch (error) {
    if (!(error instanceof PrecedentError)) throw error;
    const state = error instanceof HubOffline ? "offline" : "refused";
    return { line: `${error.message} ${error.guidance ?? ""}`.trim(), json: { server, state, reason: error.message } };
  }
}
