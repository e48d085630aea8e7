import { html } from "hono/html";
import type { Actor, Scope } from "../../../data/access.ts";
import type { Markup } from "./layout.ts";

const AREAS: Record<Scope, [name: string, holds: string]> = {
  record: ["the record", "Decisions, memories, conventions and specs"],
  board: ["the board", "Tasks, comments and runs"],
  drive: ["the drive", "Files and folders"],
  mindmap: ["mind maps", "Maps and their nodes"],
  manage: ["the hub’s settings", "Approving, purging, members and tokens"],
};

/** A client chooses its own name, so it is kept short and cannot reorder the text around it. */
export function appName(name: string | null | undefined): string {
  return [...(name ?? "").replace(/\p{C}/gu, "").trim()].slice(0, 60).join("") || "An unnamed app";
}

export function appRights({ scopes, readOnly }: Pick<Actor, "scopes" | "readOnly">): Markup {
  const verb = readOnly ? "Read" : "Read and change";
  return html`<ul>${scopes.map((scope) => right(`${verb} ${AREAS[scope][0]}`, AREAS[scope][1]))}</ul>`;
}

export function cliRights(): Markup {
  return html`<ul>${right("Read and change your projects", "The record, board, drive and mind maps")}
${right("Do what needs a person", "Approve and manage, within your role")}</ul>`;
}

export function allowOrDeny(): Markup {
  return html`<form method="post" class="choice"><button name="answer" value="deny">Deny</button>
<button name="answer" value="allow" class="primary">Allow</button></form>`;
}

function right(what: string, detail: string): Markup {
  return html`<li><strong>${what}</strong><small>${detail}</small></li>`;
}
