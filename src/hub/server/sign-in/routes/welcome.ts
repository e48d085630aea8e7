import { html } from "hono/html";
import { audit } from "../../../data/audit.ts";
import { enrol } from "../../../data/enrol.ts";
import { findLink, type Link, redeemLink } from "../../../data/sign-in/links.ts";
import type { Member } from "../../../data/tables/team.ts";
import type { Hub, HubRequest, Routes } from "../../hub.ts";
import { newPasswordField, waysIn } from "../pages/fields.ts";
import type { Page } from "../pages/layout.ts";
import { checkPassword, hashNewPassword, replacePassword, takesPasswords } from "../passwords.ts";
import { signedIn, startSession } from "../sessions.ts";
import { addPage, type Form } from "./page-route.ts";

const SPENT: Page = {
  status: 410,
  title: "This link no longer works",
  lead: "It has been used, replaced or has expired. If you chose a password with it, sign in. If not, ask an admin for a new one.",
  body: html`<a class="button" href="/sign-in">Go to sign-in</a>`,
};

/** What Back shows to someone who has just joined. */
const spentFor = ({ name }: Member): Page => ({
  status: 410,
  title: `You are signed in as ${name}`,
  lead: "This link has been used, replaced or has expired.",
  body: html`<a class="button primary" href="/">Open the hub</a>`,
});

/** Where every one-time link leads. */
export const welcomeRoutes: Routes = (app, hub) => {
  const { database } = hub.team;
  const secretOf = (request: HubRequest): string => request.req.param("secret") ?? "";

  addPage(app, hub, "/welcome/:secret", {
    async view(request, form) {
      const link = await findLink(database, secretOf(request));
      if (link) return pageFor(hub, link, form);
      const actor = await signedIn(request, hub);
      return actor ? spentFor(actor.member) : SPENT;
    },
    async submit(request, form) {
      const link = await findLink(database, secretOf(request));
      if (!link) return afterRepeat(request, hub, form);
      // Where only the company's provider may let people in, a link from an admin does not.
      if (!takesPasswords(hub) && ["invitation", "reset"].includes(link.purpose)) return "/sign-in";
      const hash = link.purpose !== "sign-in" && takesPasswords(hub) && (await hashNewPassword(form.password));
      const member = await redeemLink(database, secretOf(request), async () => {
        const admin = { email: form.email ?? "", name: form.name ?? "", role: "admin" as const };
        const member = link.member ?? (await enrol(hub.team, undefined, admin, []));
        if (hash) await replacePassword(hub, member, hash);
        const actor = { member, credential: "link" };
        await audit(database, { actor, action: "use_link", target: link.purpose, address: request.get("address") });
        return member;
      });
      if (!member) return afterRepeat(request, hub, form);
      await startSession(request, hub, member);
      await hub.team.events.publish({ type: "member.changed", scope: "every" });
      return "/";
    },
  });
};

/** A form that is sent again, as after a lost reply, finds its link spent. The password that it set still signs in. */
async function afterRepeat(request: HubRequest, hub: Hub, { email, password }: Form): Promise<Page | string> {
  const member = password && (await checkPassword(request, hub, email, password));
  if (!member) return SPENT;
  await startSession(request, hub, member);
  return "/";
}

function pageFor(hub: Hub, { purpose, member }: Link, form: Form): Page {
  if (!member) {
    return {
      title: "Set up your hub",
      lead: "Create the first account. It is an admin, and can invite everyone else.",
      body: html`<form method="post">
<label>Name<input name="name" value="${form.name}" autocomplete="name" maxlength="100" required autofocus></label>
<label>Email<input name="email" value="${form.email}" type="email" autocomplete="username" required></label>
${takesPasswords(hub) && newPasswordField("Password")}
<button class="primary">Create account</button></form>`,
    };
  }
  if (purpose === "sign-in") {
    return {
      title: `Sign in as ${member.name}`,
      lead: html`This link signs you in once, as <strong>${member.email}</strong>.`,
      body: html`<form method="post"><button class="primary" autofocus>Continue</button></form>`,
    };
  }
  const isReset = purpose === "reset";
  const passwordForm = html`<form method="post">
<label>Email<input name="email" value="${member.email}" autocomplete="username" readonly></label>
${newPasswordField(isReset ? "New password" : "Password")}
<button class="primary">${isReset ? "Set password" : "Join"}</button></form>`;
  return {
    title: isReset ? "Choose a new password" : `Welcome, ${member.name}`,
    lead: isReset
      ? "This signs you out of other browsers and disconnects your apps."
      : html`You have been invited to your team’s hub as ${member.role === "admin" ? "an" : "a"} <strong>${member.role}</strong>.`,
    body: waysIn(hub, "/", passwordForm),
  };
}
