import * as v from "valibot";
import { requireAgent } from "../../../agents/supervisor/identity.ts";
import { DEFAULT_NAME, loginName } from "../../../agents/supervisor/login.ts";
import { Credentials, hubOrigin } from "../../../core/projects/credentials.ts";
import { fetchWithToken } from "../../../core/projects/hub-client.ts";
import { described } from "../../../core/tools/arguments.ts";
import { defineCommand } from "../command.ts";
import { describe, identityIn, WHOAMI } from "../login/identity.ts";
import { readToken } from "../login/read-token.ts";

export default defineCommand({
  description: "Save an agent's token, read from standard input. It is kept apart from your own login.",
  input: v.object({
    server: described(v.string(), "The hub's address"),
    as: v.optional(described(v.string(), "A name for this login, where several agents share a machine")),
  }),
  takesNoProject: true,
  examples: ["--server https://hub.example.com", "--server https://hub.example.com --as qa < token.txt"],
  async run({ server, as }, { home }) {
    const [origin, name] = [hubOrigin(server), loginName(as)];
    const credentials = new Credentials(home, name);
    const previous = credentials.get(origin);
    const token = await readToken();
    const identity = await identityIn(await fetchWithToken(origin, WHOAMI, token, { method: "POST" }), origin);
    requireAgent(identity);
    await credentials.update(origin, () => ({ token }));
    const lines = [
      `Signed in to ${origin} as ${describe(identity)}.`,
      ...(previous && previous.token !== token ? [`This replaces the login called ${name}; --as keeps several.`] : []),
      `Next: precedent agent${name === DEFAULT_NAME ? "" : ` --as ${name}`} --server ${origin} --once --dry-run`,
    ];
    return { text: lines.join("\n"), json: { server: origin, as: name, ...identity } };
  },
});
