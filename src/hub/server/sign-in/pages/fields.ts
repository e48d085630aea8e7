import { html } from "hono/html";
import type { Hub } from "../../hub.ts";
import { MIN_PASSWORD } from "../passwords.ts";
import type { Markup } from "./layout.ts";

export function newPasswordField(label: string): Markup {
  return html`<label>${label}
<input name="password" type="password" autocomplete="new-password" minlength="${MIN_PASSWORD}" required>
<small>At least ${MIN_PASSWORD} characters.</small></label>`;
}

/** The company's provider, the password form, or both with a rule between. */
export function waysIn({ config: { oidc } }: Hub, next: string, passwordForm: Markup): Markup {
  if (!oidc) return passwordForm;
  const address = `/sign-in/oidc?${new URLSearchParams({ next })}`;
  const button = html`<a class="button ${oidc.isOnlyWay ? "primary" : ""}" href="${address}">Continue with ${oidc.name}</a>`;
  return oidc.isOnlyWay ? button : html`${button}<p class="or">or</p>${passwordForm}`;
}

export function signOutForm(email: string, label: string, next: string): Markup {
  return html`Signed in as ${email}.
<form method="post" action="/sign-out?${new URLSearchParams({ next }).toString()}"><button>${label}</button></form>`;
}
