import { Credentials, hubOrigin } from "../../core/projects/credentials.ts";
import type { Home } from "../../core/projects/home.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";

/** What a login is called unless `--as` names it. */
export const DEFAULT_NAME = "default";

export interface AgentLogin {
  origin: string;
  name: string;
}

export function loginName(given: string | undefined = DEFAULT_NAME): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(given)) return given.toLowerCase();
  throw new UsageError("--as takes a short name of letters, digits, dots and dashes, such as dev or qa-2.");
}

/** The login that was named; else the only one, or the one that was given no name. */
export function chooseLogin(home: Home, as: string | undefined, server: string | undefined): AgentLogin {
  const origin = server && hubOrigin(server);
  const all = new Credentials(home).agents();
  const atHub = all.filter((login) => !origin || login.origin === origin);
  const named = atHub.filter(({ name }) => name === loginName(as));
  const [only, ...others] = as === undefined && named.length === 0 ? atHub : named;
  if (only && others.length === 0) return only;
  const known = all.map((login) => `${login.name} at ${login.origin}`).join(", ");
  if (only) throw new UsageError(`Several agents are signed in: ${known}. Choose with --as and --server.`);
  throw new Refusal("not_signed_in", `No agent ${as ? `called ${as} ` : ""}is signed in on this machine.`, {
    guidance: `${known && `There are: ${known}. `}Run \`precedent agent login --server <URL>${as ? ` --as ${as}` : ""}\`.`,
  });
}
