import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Login } from "../../../core/projects/credentials.ts";
import { CLI_CLIENT, OAUTH_PATH } from "../../../core/projects/hub-client.ts";
import { Refusal } from "../../../lib/errors.ts";
import { isLoopback } from "../../../lib/loopback.ts";
import { loginFrom, postForm } from "./oauth.ts";

const WAIT_MS = 10 * 60_000;

/** The authorization code flow with PKCE, which ends at a port on this machine (RFC 8252). */
export async function loginInBrowser(origin: string, visit: (url: string) => void): Promise<Login> {
  const [state, verifier] = [randomBytes(16).toString("base64url"), randomBytes(32).toString("base64url")];
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const redirect_uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`;

  const answered = new Promise<URLSearchParams>((resolve, reject) => {
    setTimeout(() => reject(new Refusal("expired", "Nobody signed in within ten minutes.")), WAIT_MS).unref();
    server.on("request", (request, response) => {
      const answer = new URLSearchParams(request.url?.split("?")[1]);
      if (answer.get("state") !== state) return void response.writeHead(404).end();
      const location = `${origin}/sign-in/${answer.has("code") ? "allowed" : "denied"}`;
      response.writeHead(303, { location, connection: "close" }).end(() => resolve(answer));
    });
  });
  try {
    const query = new URLSearchParams({
      client_id: CLI_CLIENT,
      response_type: "code",
      redirect_uri,
      state,
      code_challenge: createHash("sha256").update(verifier).digest("base64url"),
      code_challenge_method: "S256",
    });
    visit(`${origin}${OAUTH_PATH}/oauth2/authorize?${query}`);
    const code = codeIn(await answered, origin);
    const grant = { grant_type: "authorization_code", code, redirect_uri, code_verifier: verifier };
    return await loginFrom(await postForm(origin, "oauth2/token", { ...grant, client_id: CLI_CLIENT }));
  } finally {
    server.close().closeAllConnections();
  }
}

function codeIn(answer: URLSearchParams, origin: string): string {
  const code = answer.get("code");
  if (!code) throw new Refusal("declined", "The sign-in was turned down in the browser.");
  // Every hub knows this client, so one could pass the browser on to another and be handed its code (RFC 9207).
  if (isSameHub(answer.get("iss") ?? "", origin)) return code;
  throw new Refusal("wrong_issuer", `The browser signed in to a hub other than ${origin}, so nothing was sent there.`, {
    guidance: "Give --server the hub's public address.",
  });
}

/** On this machine a hub goes by several names, and through a tunnel by several ports. */
function isSameHub(issuer: string, origin: string): boolean {
  const isHere = (url: string): boolean => URL.canParse(url) && isLoopback(new URL(url).hostname);
  return issuer === origin + OAUTH_PATH || (isHere(issuer) && isHere(origin));
}
