import * as v from "valibot";
import { chooseLogin } from "../../../agents/supervisor/login.ts";
import { Credentials } from "../../../core/projects/credentials.ts";
import { described } from "../../../core/tools/arguments.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Forget an agent's token on this machine. `revoke-token` ends it everywhere.",
  input: v.object({
    as: v.optional(described(v.string(), "The login's name")),
    server: v.optional(described(v.string(), "The hub's address")),
  }),
  takesNoProject: true,
  examples: ["", "--as qa"],
  async run({ as, server }, { home }) {
    const { origin, name } = chooseLogin(home, as, server);
    await new Credentials(home, name).update(origin, () => undefined);
    return { text: `Forgot the agent login ${name} at ${origin}.`, json: { server: origin, as: name } };
  },
});
