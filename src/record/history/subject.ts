import type { Version } from "./versions.ts";

/** The document that a version is about. Settling a conflict need not change that one. */
export function subjectOf({ trigger, trigger_detail: summary, changes }: Version): string {
  const disputed = trigger === "resolve_conflict" ? /^cfl-\w+ in (.+)/.exec(summary)?.[1] : undefined;
  return disputed ?? changes[0]?.path ?? "";
}
