import * as v from "valibot";
import { Credentials, type Login } from "../../../core/projects/credentials.ts";
import { fetchFromHub, fetchWithToken } from "../../../core/projects/hub-client.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { Refusal, UsageError } from "../../../lib/errors.ts";
import { defineCommand } from "../command.ts";
import { loginInBrowser } from "../login/browser-flow.ts";
import { chosenHub } from "../login/chosen-hub.ts";
import { loginWithCode } from "../login/device-flow.ts";
import { describe, identityIn, WHOAMI } from "../login/identity.ts";
import { revoke } from "../login/oauth.ts";
import { hasBrowser, openBrowser } from "../login/open-browser.ts";
import { readToken } from "../login/read-token.ts";
import { printError } from "../terminal.ts";

export default defineCommand({
  description: "Sign in to a hub: in a browser, with a code on a machine that has none, or with a token.",
  input: v.object({
    server: v.optional(described(v.string(), "The hub's address, unless you are signing in again to your only hub")),
    with_token: flag("Read a token from standard input"),
    device: flag("Show a code to enter in a browser elsewhere"),
  }),
  positional: ["server"],
  takesNoProject: true,
  examples: ["--server https://hub.example.com", "--server https://hub.example.com --with-token < token.txt"],
  async run({ server, with_token: withToken, device }, { home }) {
    const credentials = new Credentials(home);
    const origin = chosenHub(credentials, server);
    if (!origin) throw new UsageError("Give the hub's address with --server, such as https://hub.example.com.");
    // Before the user is asked for anything, in case the file is damaged.
    const previous = credentials.get(origin);
    const login = withToken ? { token: await readToken() } : await signIn(origin, device || !hasBrowser());
    const identity = await identityIn(await fetchWithToken(origin, WHOAMI, login.token, { method: "POST" }), origin);
    await credentials.update(origin, () => login);
    if (previous?.oauth) await revoke(origin, previous.oauth);
    return { text: `Signed in to ${origin} as ${describe(identity)}.`, json: { server: origin, ...identity } };
  },
});

async function signIn(origin: string, isHeadless: boolean): Promise<Login> {
  if (!(await fetchFromHub(origin, "/.well-known/oauth-protected-resource/mcp/record")).ok)
    throw new Refusal("no_hub", `${origin} does not answer as a Precedent hub does.`);
  if (isHeadless) return loginWithCode(origin, (url, code) => printError(`Open ${url} and enter the code ${code}`));
  return loginInBrowser(origin, (url) => {
    printError(`Sign in in your browser. If none opens, go to this address, or run again with --device:\n${url}`);
    openBrowser(url);
  });
}
