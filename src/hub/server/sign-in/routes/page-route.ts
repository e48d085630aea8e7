import type { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { html } from "hono/html";
import { PrecedentError } from "../../../../lib/errors.ts";
import type { Actor } from "../../../data/access.ts";
import { HttpError } from "../../http-error.ts";
import type { Hub, HubEnv, HubRequest } from "../../hub.ts";
import { type Page, show } from "../pages/layout.ts";
import { checkOrigin, signedIn } from "../sessions.ts";

export type Form = Record<string, string | undefined>;

/** A page to show, or the address to go to instead. */
type PageOrRedirect = Page | string;

interface PageRoute {
  /** After a refused `submit` it runs again with what was sent, and the refusal is shown on it. */
  view(request: HubRequest, form: Form): PageOrRedirect | Promise<PageOrRedirect>;
  submit?(request: HubRequest, form: Form): Promise<PageOrRedirect>;
}

const MAX_BODY_BYTES = 64 * 1024;

export const smallBody = bodyLimit({ maxSize: MAX_BODY_BYTES });

/** Sends the browser to sign in, and then back. */
class SignInFirst extends Error {}

export function addPage(app: Hono<HubEnv>, hub: Hub, path: string, { view, submit }: PageRoute): void {
  const answer = async (request: HubRequest): Promise<Response> => {
    const isSubmitted = submit && request.req.method === "POST";
    const form: Form = Object.fromEntries(new URLSearchParams(isSubmitted ? await request.req.text() : ""));
    let outcome: PageOrRedirect;
    try {
      checkOrigin(request, hub);
      outcome = await (isSubmitted ? submit : view)(request, form);
    } catch (error) {
      if (error instanceof SignInFirst) return request.redirect(signInAddress(request), 303);
      if (!(error instanceof PrecedentError)) throw error;
      const page = isSubmitted ? await (async () => view(request, form))().catch(() => undefined) : undefined;
      const { status = 422, headers = {} } = error instanceof HttpError ? error : {};
      for (const [name, value] of Object.entries(headers)) request.header(name, value);
      return show(request, { ...(typeof page === "object" ? page : FAILED), alert: error.message, status });
    }
    return typeof outcome === "string" ? request.redirect(outcome, 303) : show(request, outcome);
  };
  app.get(path, answer);
  if (submit) app.post(path, smallBody, answer);
}

const FAILED: Page = { title: "That did not work", footer: html`<a href="/">Back to the hub</a>` };

export async function requireSignedIn(request: HubRequest, hub: Hub): Promise<Actor> {
  const actor = await signedIn(request, hub);
  if (!actor) throw new SignInFirst();
  request.set("actor", actor);
  return actor;
}

/** The sign-in page, set to come back to this request's address. */
export function signInAddress(request: HubRequest): string {
  return `/sign-in?${new URLSearchParams({ next: addressOf(request) })}`;
}

export function addressOf(request: HubRequest): string {
  const { pathname, search } = new URL(request.req.url);
  return pathname + search;
}
