import { createHash } from "node:crypto";
import type { Context } from "hono";
import { html, raw } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import MARK from "../../../../../web/mark.svg";
import { STYLE } from "./style.ts";

/** What the `html` tag makes. It escapes every value that is not itself markup. */
export type Markup = ReturnType<typeof html>;

export interface Page {
  title: string;
  status?: ContentfulStatusCode;
  lead?: Markup | string;
  /** What was wrong with the last attempt. */
  alert?: string;
  body?: Markup;
  footer?: Markup | string;
  /** Its form ends at another site. Browsers hold every redirect on the way to `form-action`, so it has none. */
  leavesHub?: boolean;
}

const MARK_URL = `data:image/svg+xml,${encodeURIComponent(MARK)}`;
/** A second click would cancel the first request, whose link or code is spent by then, and show the refusal instead. */
const SEND_ONCE = `let sentAt = -Infinity;
addEventListener("pageshow", () => (sentAt = -Infinity));
addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < 10000) event.preventDefault();
  else sentAt = event.timeStamp;
});`;
const sourceOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const POLICY = `default-src 'none'; style-src ${sourceOf(STYLE)}; script-src ${sourceOf(SEND_ONCE)}; img-src data:; base-uri 'none'; frame-ancestors 'none'`;

export function show(request: Context, page: Page): Response | Promise<Response> {
  request.header("content-security-policy", page.leavesHub ? POLICY : `${POLICY}; form-action 'self'`);
  return request.html(
    html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${page.title} · Precedent</title>
<link rel="icon" href="${MARK_URL}">
<style>${raw(STYLE)}</style>
<script>${raw(SEND_ONCE)}</script>
</head>
<body>
<header><img src="${MARK_URL}" alt="" width="22" height="22">Precedent</header>
<main>
<div><h1>${page.title}</h1>${page.lead && html`<p>${page.lead}</p>`}</div>
${page.alert && html`<p class="alert" role="alert">${page.alert}</p>`}
${page.body}
</main>
${page.footer && html`<footer>${page.footer}</footer>`}
</body>
</html>`,
    page.status,
  );
}
