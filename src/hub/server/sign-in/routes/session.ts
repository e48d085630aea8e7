import { setTimeout } from "node:timers/promises";
import { html } from "hono/html";
import { OAUTH_PATH } from "../../../../core/projects/hub-client.ts";
import { Refusal } from "../../../../lib/errors.ts";
import { hasAdmin } from "../../../data/members.ts";
import type { Hub, HubRequest, Routes } from "../../hub.ts";
import { authOf, unlessRefused } from "../auth.ts";
import { originOf } from "../grants.ts";
import { OIDC_PROVIDER } from "../names.ts";
import { waysIn } from "../pages/fields.ts";
import { checkPassword, DISABLED, takesPasswords } from "../passwords.ts";
import { headersFor, passCookies, signedIn, startSession } from "../sessions.ts";
import { addPage, addressOf } from "./page-route.ts";

const PROVIDER_TIMEOUT_MS = 12_000;
const NOT_INVITED = "You have not been invited to this hub under that address. Ask an admin for an invitation.";
const UNKNOWN_APP = "This hub does not know the app that sent you here. Remove the connection there and add it again.";

/** By better-auth's error code. Nothing from the address itself is shown, since anyone can write one. */
const FAILURES = new Map([
  ["signup_disabled", NOT_INVITED],
  ["account_not_linked", "Your provider has not verified your email address, so the hub cannot tell who you are."],
  ["unable_to_create_session", DISABLED],
  ["provider_silent", "Your provider did not answer the hub in time. Try again in a while."],
  ["access_denied", "Your provider turned the sign-in down."],
  ["invalid_client", UNKNOWN_APP],
  ["invalid_redirect", "The app asked to be answered at an address that it has not registered."],
]);

/** Signing in and out. */
export const sessionRoutes: Routes = (app, hub) => {
  addPage(app, hub, "/sign-in", {
    async view(request, { email }) {
      if (email === undefined && (await signedIn(request, hub))) return nextOf(request);
      const passwordForm = html`<form method="post">
<label>Email<input name="email" value="${email}" type="email" autocomplete="username" required ${email ? "" : "autofocus"}></label>
<label>Password<input name="password" type="password" autocomplete="current-password" required ${email ? "autofocus" : ""}></label>
<button class="primary">Sign in</button></form>`;
      return {
        title: "Sign in",
        lead: `to your team’s hub at ${new URL(hub.url).host}`,
        body: waysIn(hub, nextOf(request), passwordForm),
        footer: await helpFor(hub),
      };
    },
    async submit(request, { email, password }) {
      const member = await checkPassword(request, hub, email, password);
      if (!member) throw new Refusal("wrong_password", "That email and password do not match.");
      await startSession(request, hub, member);
      return nextOf(request);
    },
  });

  addPage(app, hub, "/sign-out", {
    view: () => "/account",
    async submit(request) {
      passCookies(
        request,
        await (await authOf(hub)).api.signOut({ headers: headersFor(request), returnHeaders: true }),
      );
      return `/sign-in?${new URLSearchParams({ next: nextOf(request) })}`;
    },
  });

  addPage(app, hub, "/sign-in/failed", {
    view: (request) => ({
      status: 400,
      title: "You could not be signed in",
      lead:
        FAILURES.get(request.req.query("error") ?? "") ?? "The attempt was not valid, or took too long. Start again.",
      body: html`<a class="button" href="/sign-in">Go to sign-in</a>`,
    }),
  });

  const { oidc } = hub.config;
  if (!oidc) return;
  addPage(app, hub, "/sign-in/oidc", {
    async view(request) {
      // The provider answers at the hub's own URL, where a cookie set for another of its names would be missing.
      if (originOf(request, hub) !== hub.url) return hub.url + addressOf(request);
      const body = { provider: OIDC_PROVIDER, callbackURL: nextOf(request), errorCallbackURL: "/sign-in/failed" };
      const { api } = await authOf(hub);
      const started = await unlessRefused(
        api.signInSocial({ body, headers: headersFor(request), returnHeaders: true }),
      );
      if (!started?.response.url) throw new Refusal("oidc_unreachable", `The hub cannot reach ${oidc.issuer}.`);
      passCookies(request, started);
      return started.response.url;
    },
  });
  app.get(`${OAUTH_PATH}/callback/${OIDC_PROVIDER}`, async (request) => {
    const { handler } = await authOf(hub);
    // better-auth sets no time limit on asking the provider for a token or a profile.
    const answer = await Promise.race([
      handler(new Request(hub.url + addressOf(request), { headers: headersFor(request) })),
      setTimeout(PROVIDER_TIMEOUT_MS, undefined, { ref: false }),
    ]);
    return answer ?? request.redirect("/sign-in/failed?error=provider_silent", 303);
  });
};

/** Where to go after signing in: always somewhere on this hub. */
function nextOf(request: HubRequest): string {
  const next = request.req.query("next") ?? "/";
  return /^\/(?![/\\])[!-~]*$/.test(next) ? next : "/";
}

async function helpFor(hub: Hub): Promise<string | undefined> {
  if (!(await hasAdmin(hub.team.database)))
    return "This hub has no admin yet. Open the link that it printed when it started, to create one.";
  return takesPasswords(hub) ? "Forgot your password? An admin can give you a reset link." : undefined;
}
