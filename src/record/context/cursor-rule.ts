import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";

/** What comes before our block in a rule that we create. Afterwards it is the user's to change. */
export const RULE_FRONT_MATTER = `---
description: The project's conventions, state and decisions
alwaysApply: true
---
`;

/** Nothing if the way there is a link, which could lead out of a cloned repository. */
export function cursorRuleFile(repo: string): string | undefined {
  const folder = join(repo, ".cursor", "rules");
  const isBarred = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false;
  return [dirname(folder), folder].some(isBarred) ? undefined : join(folder, "precedent-context.mdc");
}
