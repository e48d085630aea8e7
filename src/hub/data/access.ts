import type { Tool } from "../../core/tools/tool.ts";
import { Refusal } from "../../lib/errors.ts";
import type { Member } from "./tables/team.ts";

/** Each has an MCP endpoint. */
export const ENDPOINT_SCOPES = ["record", "board", "drive", "mindmap"] as const;
/** `manage` opens what only a person may do: verdicts, purges, members and tokens. A model's token never holds it. */
export const SCOPES = [...ENDPOINT_SCOPES, "manage"] as const;
export type Scope = (typeof SCOPES)[number];

/** A member, and how far the credential that they came with goes. */
export interface Actor {
  member: Member;
  /** Names the token or session in rate limits and the audit log. Never the secret itself. */
  credential: string;
  scopes: readonly Scope[];
  readOnly: boolean;
  /** The only project that the credential opens. */
  projectId?: string;
  expiresAt?: string;
}

/** What a tool, or a route that is not one, asks of its caller. */
export type Requirement = Pick<Tool, "effect" | "permission" | "peopleOnly">;

// A permission is `area:verb`, and roles go by the verb, so a new area needs no entry here.
const ADMIN_VERBS = ["admin", "manage", "purge"];
const PEOPLE_VERBS = [...ADMIN_VERBS, "approve"];
/** Acts only on the caller's own things, so a viewer has it too. */
const OWN_VERB = "own";

export function opens(actor: Actor, scope: Tool["scope"] = "record"): boolean {
  return scope === "every" || actor.scopes.includes(scope);
}

/** Why the actor may not do this, or nothing if they may. Which projects they can see is a separate matter. */
export function objectionTo(actor: Actor, needed: Requirement): string | undefined {
  const { member, readOnly } = actor;
  const verb = needed.permission.slice(needed.permission.indexOf(":") + 1);
  const writes = needed.effect !== "read";
  if (member.kind === "agent" && (needed.peopleOnly || PEOPLE_VERBS.includes(verb)))
    return "Only a person may do this.";
  if (member.role !== "admin" && ADMIN_VERBS.includes(verb)) return "Only an admin may do this.";
  if (member.role === "viewer" && writes && verb !== OWN_VERB) return "A viewer may only read.";
  if (readOnly && writes) return "This token may only read.";
  return needed.peopleOnly && PEOPLE_VERBS.includes(verb) && !opens(actor, "manage") ? signInFirst(actor) : undefined;
}

function signInFirst({ member, scopes }: Actor): string {
  const token = `precedent hub token ${member.email} --scope ${[...scopes, "manage"].join(",")}`;
  return (
    "A model may be holding this token, so it cannot approve, reject or purge. Run `precedent auth login` and try " +
    `again, or use the web app. With no browser, run \`${token}\` on the hub's machine, and give what it prints to ` +
    "`precedent auth login --with-token`."
  );
}

export function authorize(actor: Actor, needed: Requirement): void {
  const objection = objectionTo(actor, needed);
  if (objection) throw forbidden(objection);
}

/** For a tool that reaches from its own part of the hub into another. */
export function requireScope(actor: Actor, scope: Scope, deed: string): void {
  if (!opens(actor, scope)) throw forbidden(`${deed} needs a token that opens ${scope} too.`);
}

export function forbidden(reason: string): Refusal {
  return new Refusal("forbidden", reason);
}
