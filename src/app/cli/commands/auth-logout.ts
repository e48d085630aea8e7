import * as v from "valibot";
import { Credentials } from "../../../core/projects/credentials.ts";
import { described } from "../../../core/tools/arguments.ts";
import { defineCommand } from "../command.ts";
import { chosenHub } from "../login/chosen-hub.ts";
import { revoke } from "../login/oauth.ts";

export default defineCommand({
  description: "Sign out of a hub, and end that login there.",
  input: v.object({ server: v.optional(described(v.string(), "Needed if you are signed in to several")) }),
  positional: ["server"],
  takesNoProject: true,
  examples: ["", "--server https://hub.example.com"],
  async run({ server }, { home }) {
    const credentials = new Credentials(home);
    const origin = chosenHub(credentials, server);
    if (!origin || !credentials.get(origin)) return { text: "You were not signed in.", json: { signed_out: false } };

    let [note, revoked] = [" The token itself works until it is revoked on the hub.", false];
    // Under the lock, so that no other process renews the login meanwhile.
    await credentials.update(origin, async (login) => {
      if (!login?.oauth) return undefined;
      revoked = await revoke(origin, login.oauth);
      note = revoked ? "" : ` The hub could not be told; disconnect the command line at ${origin}/account.`;
      return undefined;
    });
    return { text: `Signed out of ${origin}.${note}`, json: { server: origin, signed_out: true, revoked } };
  },
});
