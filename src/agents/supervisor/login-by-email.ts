import { Credentials, hubOrigin } from "../../core/projects/credentials.ts";
import type { Home } from "../../core/projects/home.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import { AgentHub } from "./hub.ts";
import type { AgentLogin } from "./login.ts";

/** An agent's login, whatever this machine calls it. Only a hub knows whose a token is, so each is asked about its own. */
export async function loginOf(home: Home, email: string, server: string | undefined): Promise<AgentLogin> {
  const origin = server && hubOrigin(server);
  const logins = new Credentials(home).agents().filter((login) => !origin || login.origin === origin);
  const answers = await Promise.allSettled(logins.map((login) => new AgentHub(home, login).call("whoami", {})));
  const [found, ...others] = logins.filter((_, at) => {
    const answer = answers[at];
    return answer?.status === "fulfilled" && answer.value.member.email.toLowerCase() === email.toLowerCase();
  });
  if (found && others.some((other) => other.origin !== found.origin))
    throw new UsageError(`${email} is signed in to several hubs. Choose with --server.`);
  if (found) return found;
  // A login that could not be checked may be the one, and then its failure is the cause.
  const failed = answers.find((answer) => answer.status === "rejected");
  if (failed) throw failed.reason;
  throw new Refusal("not_signed_in", `The agent ${email} is not signed in on this machine.`, {
    guidance: `Run \`precedent agent login --server ${origin ?? "<URL>"} --as <a name>\` with its token.`,
  });
}
