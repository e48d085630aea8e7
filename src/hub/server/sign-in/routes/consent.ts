import { html } from "hono/html";
import { CLI_CLIENT } from "../../../../core/projects/hub-client.ts";
import { Refusal } from "../../../../lib/errors.ts";
import { isLoopback } from "../../../../lib/loopback.ts";
import type { Actor } from "../../../data/access.ts";
import { appTarget, audit } from "../../../data/audit.ts";
import type { HubRequest, Routes } from "../../hub.ts";
import { authOf, unlessRefused } from "../auth.ts";
import { reachOf } from "../grants.ts";
import { guess } from "../guesses.ts";
import { signOutForm } from "../pages/fields.ts";
import { allowOrDeny, appName, appRights, cliRights } from "../pages/grant.ts";
import type { Page } from "../pages/layout.ts";
import { headersFor } from "../sessions.ts";
import { addPage, addressOf, requireSignedIn } from "./page-route.ts";

const stale = (): Refusal => new Refusal("expired", "This request is no longer valid. Start again from the app.");

// The form may have been sent twice, after a lost reply.
const answeredOrStale = (): Refusal =>
  new Refusal("expired", "That code has been answered already, or has expired. Your terminal says if it is signed in.");

/** Where a person allows an app, or a terminal on another machine, to act as them. */
export const consentRoutes: Routes = (app, hub) => {
  const { database } = hub.team;
  const noteAllowed = async (request: HubRequest, actor: Actor, client = ""): Promise<void> =>
    audit(database, {
      actor,
      action: "allow_app",
      target: await appTarget(database, client),
      address: request.get("address"),
    });

  addPage(app, hub, "/consent", {
    async view(request) {
      const { member } = await requireSignedIn(request, hub);
      const { client_id: id = "", redirect_uri: destination = "", scope = "" } = request.req.query();
      const client = await database
        .selectFrom("oauth_clients")
        .select("name")
        .where("clientId", "=", id)
        .executeTakeFirst();
      if (!client || !URL.canParse(destination) || request.req.method === "POST") throw stale();
      const footer = signOutForm(member.email, "Not you?", addressOf(request));
      if (id === CLI_CLIENT) {
        const lead = html`Allow this only if you have just run <code>precedent auth login</code> on this computer.`;
        return {
          title: "Sign in your terminal?",
          lead,
          body: html`${cliRights()}${allowOrDeny()}`,
          footer,
          leavesHub: true,
        };
      }
      return {
        title: `Connect ${appName(client.name)}?`,
        lead: "It will act as you, in the projects that you can see. It cannot approve or reject proposals.",
        body: html`${appRights(reachOf(scope.split(" "), request.req.queries("resource") ?? []))}
<small>The app chose its own name. Access goes to <strong>${placeOf(new URL(destination))}</strong>.</small>
${allowOrDeny()}`,
        footer,
        leavesHub: true,
      };
    },
    async submit(request, { answer }) {
      const actor = await requireSignedIn(request, hub);
      // The query is signed, so what the page showed is what is granted.
      const body = { accept: answer === "allow", oauth_query: new URL(request.req.url).search.slice(1) };
      const answered = await unlessRefused(
        (await authOf(hub)).api.oauth2Consent({ body, headers: headersFor(request) }),
      );
      if (!answered) throw stale();
      if (body.accept) await noteAllowed(request, actor, request.req.query("client_id"));
      return answered.url;
    },
  });

  /** Ties a pending code to the member, as better-auth needs before it takes their answer. */
  const claim = (request: HubRequest, { member }: Actor, code: string) =>
    guess(request, hub, `device ${member.id}`, async () => {
      const call = { query: { user_code: code }, headers: headersFor(request) };
      const found = await unlessRefused((await authOf(hub)).api.deviceVerify(call));
      return (found?.status === "pending" && found.client_id) || undefined;
    });
  const codeOf = (request: HubRequest): string =>
    request.req.query("user_code")?.replace(/\W/g, "").toUpperCase() ?? "";

  addPage(app, hub, "/device", {
    async view(request) {
      const actor = await requireSignedIn(request, hub);
      const code = codeOf(request);
      const footer = signOutForm(actor.member.email, "Not you?", "/device");
      if (!code) return { ...ENTER_CODE, footer };
      if (!(await claim(request, actor, code)))
        return { ...ENTER_CODE, footer, status: 422, alert: "That code is wrong, used or expired." };
      return {
        title: "Sign in your terminal?",
        lead: "Allow this only if your own terminal shows this code. If someone sent it to you, deny it.",
        body: html`<p class="code">${code.replace(/^.{4}/, "$&-")}</p>${cliRights()}${allowOrDeny()}`,
        footer,
      };
    },
    async submit(request, { answer }) {
      const actor = await requireSignedIn(request, hub);
      const { api } = await authOf(hub);
      const call = { body: { userCode: codeOf(request) }, headers: headersFor(request) };
      if (!(await unlessRefused(answer === "allow" ? api.deviceApprove(call) : api.deviceDeny(call))))
        throw answeredOrStale();
      if (answer !== "allow") return "/sign-in/denied";
      await noteAllowed(request, actor, CLI_CLIENT);
      return "/sign-in/allowed";
    },
  });

  addPage(app, hub, "/sign-in/allowed", {
    view: () => ({ title: "Your terminal is signed in", lead: "You can close this tab and go back to it." }),
  });
  addPage(app, hub, "/sign-in/denied", {
    view: () => ({ title: "Nothing was allowed", lead: "The terminal was not signed in. You can close this tab." }),
  });
};

const ENTER_CODE: Page = {
  title: "Connect a terminal",
  lead: html`Enter the code that <code>precedent auth login</code> shows.`,
  body: html`<form method="get" action="/device">
<input class="code" name="user_code" aria-label="Code" placeholder="XXXX-XXXX" autocomplete="off" autocapitalize="characters" spellcheck="false" required autofocus>
<button class="primary">Continue</button></form>`,
};

function placeOf({ protocol, hostname, host }: URL): string {
  if (!/^https?:$/.test(protocol)) return `the app that opens ${protocol} links on this computer`;
  return isLoopback(hostname) ? "an app on this computer" : host;
}
