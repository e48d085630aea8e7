import { createHash, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const newKeys = () => generateKeyPairSync("rsa", { modulusLength: 2048 });
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** A company's OpenID Connect provider on loopback. Whoever is in `claims` is signed in there. */
export async function oidcProvider() {
  const keys = newKeys();
  const requests = new Map();
  const provider = {
    issuer: "",
    clientId: "hub",
    clientSecret: "made-up~secret+/=",
    claims: {},
    signsWrongly: false,
    /** A pattern for the paths that get no answer. */
    hangs: null,
  };

  function idToken(nonce) {
    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: provider.issuer, aud: provider.clientId, iat, exp: iat + 300, nonce, ...provider.claims };
    const signed = `${encoded({ alg: "RS256", kid: "1" })}.${encoded(claims)}`;
    const { privateKey } = provider.signsWrongly ? newKeys() : keys;
    return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
  }

  function isOurClient({ headers }) {
    const [id, secret] = atob(headers.authorization?.replace("Basic ", "") ?? "")
      .split(":")
      .map(decodeURIComponent);
    return id === provider.clientId && secret === provider.clientSecret;
  }

  const server = createServer(async (request, response) => {
    if (provider.hangs?.test(request.url)) return;
    const { issuer } = provider;
    const { pathname, searchParams: query } = new URL(request.url, issuer);
    const json = (body, status = 200) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (pathname === "/jwks") return json({ keys: [{ ...keys.publicKey.export({ format: "jwk" }), kid: "1" }] });
    if (pathname === "/authorize") {
      const code = randomUUID();
      requests.set(code, query);
      const location = `${query.get("redirect_uri")}?${new URLSearchParams({ code, state: query.get("state") })}`;
      return response.writeHead(302, { location }).end();
    }
    if (pathname === "/token") {
      const form = new URLSearchParams(await text(request));
      const asked = requests.get(form.get("code"));
      const challenge = createHash("sha256").update(form.get("code_verifier")).digest("base64url");
      if (!isOurClient(request) || asked?.get("code_challenge") !== challenge)
        return json({ error: "invalid_grant" }, 400);
      return json({ access_token: "the-providers-token", token_type: "Bearer", id_token: idToken(asked.get("nonce")) });
    }
    json({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/jwks`,
      id_token_signing_alg_values_supported: ["RS256"],
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  provider.issuer = `http://127.0.0.1:${server.address().port}`;
  return provider;
}
