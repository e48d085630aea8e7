import type { Hit } from "../../src/agents/hooks/hook.ts";

/** Why a hook spoke, to follow "on". */
export function evidenceOf({ evidence, matched = [], path }: Partial<Hit>): string {
  const what = `“${matched.join(", ")}”`;
  if (evidence === "words") return matched.length > 0 ? `the words ${what}` : "its meaning";
  if (evidence === "use") return `the use of ${what}${path ? ` in ${path}` : ""}`;
  return evidence === "plan" ? `${what} in a plan` : `the ${evidence} ${what}`;
}
