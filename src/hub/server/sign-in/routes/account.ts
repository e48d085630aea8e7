import { html } from "hono/html";
import { Refusal } from "../../../../lib/errors.ts";
import { appTarget, audit } from "../../../data/audit.ts";
import type { TeamDatabase } from "../../../data/database/team-database.ts";
import { passwordHashOf } from "../../../data/sign-in/accounts.ts";
import type { Routes } from "../../hub.ts";
import { newPasswordField, signOutForm } from "../pages/fields.ts";
import { appName } from "../pages/grant.ts";
import { checkPassword, hashNewPassword, replacePassword, takesPasswords } from "../passwords.ts";
import { startSession } from "../sessions.ts";
import { addPage, requireSignedIn } from "./page-route.ts";

/** A person's own sign-in: the apps that they have allowed, and their password. */
export const accountRoutes: Routes = (app, hub) => {
  const { database } = hub.team;

  addPage(app, hub, "/account", {
    async view(request) {
      const { member } = await requireSignedIn(request, hub);
      const apps = (await connectedApps(database, member.id)).map(
        ({ clientId, name, renewed }) => html`<li class="row"><div><strong>${appName(name)}</strong>
<small>Last active ${renewed.slice(0, 10)}</small></div>
<form method="post"><input type="hidden" name="client" value="${clientId}"><button>Disconnect</button></form></li>`,
      );
      const hasPassword = takesPasswords(hub) && (await passwordHashOf(database, member.id));
      return {
        title: member.name,
        lead: apps.length > 0 ? "These apps act as you on this hub." : "No app acts as you on this hub yet.",
        body: html`${apps.length > 0 && html`<ul>${apps}</ul>`}
<ul><li><small>Connect your terminal</small><code>precedent auth login --server ${hub.url}</code></li>
<li><small>Connect a chat or coding agent</small><code>${hub.url}/mcp/record</code></li></ul>
${hasPassword && html`<a class="button" href="/account/password">Change password</a>`}
<a class="button primary" href="/">Back to the hub</a>`,
        footer: signOutForm(member.email, "Sign out", "/"),
      };
    },
    async submit(request, { client = "" }) {
      const actor = await requireSignedIn(request, hub);
      await database.atomically(async () => {
        for (const table of ["oauth_refresh_tokens", "oauth_access_tokens"] as const)
          await database
            .deleteFrom(table)
            .where("userId", "=", actor.member.id)
            .where("clientId", "=", client)
            .execute();
        await audit(database, {
          actor,
          action: "disconnect_app",
          target: await appTarget(database, client),
          address: request.get("address"),
        });
      });
      return "/account";
    },
  });

  addPage(app, hub, "/account/password", {
    async view(request) {
      const { member } = await requireSignedIn(request, hub);
      return {
        title: "Change your password",
        lead: "This signs you out of other browsers and disconnects your apps.",
        body: html`<form method="post"><input value="${member.email}" autocomplete="username" hidden>
<label>Current password<input name="current" type="password" autocomplete="current-password" required autofocus></label>
${newPasswordField("New password")}
<button class="primary">Change password</button></form>`,
        footer: html`<a href="/account">Back to your account</a>`,
      };
    },
    async submit(request, { current, password }) {
      const actor = await requireSignedIn(request, hub);
      if (!(await checkPassword(request, hub, actor.member.email, current)))
        throw new Refusal("wrong_password", "That is not your current password.");
      await replacePassword(hub, actor.member, await hashNewPassword(password));
      await audit(database, { actor, action: "change_password", address: request.get("address") });
      await startSession(request, hub, actor.member);
      return "/account";
    },
  });
};

function connectedApps(database: TeamDatabase, memberId: string) {
  const live = (table: "oauth_access_tokens" | "oauth_refresh_tokens") =>
    database
      .selectFrom(table)
      .select(["clientId", "createdAt"])
      .where("userId", "=", memberId)
      .where("revoked", "is", null)
      .where("expiresAt", ">", new Date().toISOString());
  return database
    .selectFrom(live("oauth_access_tokens").unionAll(live("oauth_refresh_tokens")).as("token"))
    .innerJoin("oauth_clients", "oauth_clients.clientId", "token.clientId")
    .select(({ fn }) => ["token.clientId", "name", fn.max("token.createdAt").as("renewed")])
    .groupBy(["token.clientId", "name"])
    .orderBy("renewed", "desc")
    .execute();
}
