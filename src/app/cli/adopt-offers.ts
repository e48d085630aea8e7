import { relative, sep } from "node:path";
import { hostsHere } from "../../agents/hosts/installed.ts";
import { posixCommand } from "../../agents/hosts/shell.ts";
import { EVERY_ITEM } from "../../core/search/collection.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { oneLine, plural, someOf } from "../../lib/text.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { findAgentRules, takeAgentRules } from "../../record/importers/agent-rules.ts";
import { findImports, type Importable } from "../../record/importers/find-imports.ts";
import type { LocalSession } from "../../record/session/local-session.ts";
import importCommand from "./commands/import.ts";
import { follow } from "./following.ts";
import { howToCall } from "./setup-common.ts";
import { canAsk } from "./terminal.ts";

/** What has been done so far, and what is left for the person to do. */
export interface Progress {
  done: string[];
  next: string[];
  failed: boolean;
}

/** Fills an empty record from what the repository has. */
export async function offerSources(session: LocalSession, yes: boolean | undefined, progress: Progress): Promise<void> {
  const repo = session.cwd;
  const isEmpty = () =>
    session.inProject("adopt", {}, async (context) => (await context.collection(DECISIONS)).count(EVERY_ITEM) === 0);
  // Whoever used Nauro has probably imported the rest into it.
  let tookNauro = false;
  for (const { kind, folder } of (await isEmpty()) ? findImports(repo).sort(rootLogsFirst) : []) {
    const path = kind === "nauro" ? folder : relative(repo, folder) || ".";
    const quoted = process.platform === "win32" ? `"${path}"` : posixCommand([path]);
    const what = {
      adr: `the ADRs in ${path}`,
      nauro: "this repository's Nauro project",
      "memory-bank": `the Memory Bank in ${path}`,
      openspec: `the OpenSpec specs in ${path}`,
    }[kind];
    const isLog = kind === "adr";
    const verb = isLog ? "Follow" : "Import";
    if (tookNauro || !(await accepts(`${verb} ${what}?`, yes))) {
      progress.next.push(`${verb} ${what}: \`precedent ${isLog ? "follow" : `import --${kind}`} ${quoted}\``);
      continue;
    }
    const taking = isLog ? follow(session, path) : importCommand.run({ [kind.replace("-", "_")]: folder }, session);
    const result = await taking.catch((error) => {
      if (!(error instanceof PrecedentError)) throw error;
      return { text: [error.message, error.guidance].filter(Boolean).join(" "), failed: true };
    });
    progress.done.push(isLog && !result?.failed ? `${result?.text}` : `${verb}ing ${what}\n${result?.text}`);
    progress.failed ||= result?.failed ?? false;
    tookNauro = kind === "nauro";
  }
  if (await isEmpty())
    progress.next.push(
      `Let the agent draft the first decisions: ${howToCall("precedent-adopt", await hostsHere(session.home))}.`,
    );
}

/** The log nearest the root is the repository's own, and so is the one whose numbers stay as they are. */
function rootLogsFirst(a: Importable, b: Importable): number {
  return a.kind === "adr" && b.kind === "adr" ? a.folder.split(sep).length - b.folder.split(sep).length : 0;
}

/** Offers the rules that the repository gives its agents as conventions, and on a later run what has changed in them. */
export async function offerAgentRules(
  session: LocalSession,
  yes: boolean | undefined,
  { done, next }: Progress,
): Promise<void> {
  const rules = await session.inProject("adopt", {}, async (context) => {
    const found = await findAgentRules(context, session.cwd);
    next.push(...context.warnings);
    return found;
  });
  const { added, outdated } = rules;
  const files = [...new Set(added.map(({ source_file: file = "" }) => oneLine(file, 100)))];
  const what = [
    added.length > 0 && `${plural(added.length, "rule")} from ${someOf(files, 3)}`,
    outdated.length > 0 && `the removal of ${plural(outdated.length, "rule")}`,
  ]
    .filter(Boolean)
    .join(" and ");
  if (!what) return;
  const offer = `Take over ${what}, as conventions that are brought up when they matter`;
  if (!(await accepts(`${offer}?`, yes))) return void next.push(`${offer}: \`precedent adopt --yes\``);
  await session.inProject("import", {}, (context) => takeAgentRules(context, rules));
  done.push(`Took over ${what}. The files are unchanged, and \`precedent list-conventions\` shows the result.`);
}

/** Only a person is asked, since it changes what they commit. `--yes` leaves the record in the home folder. */
export async function offerInRepo(yes: boolean | undefined): Promise<boolean> {
  return (
    !yes &&
    accepts("Keep the record in the repository, so that teammates and CI get it through git? (recommended)", false)
  );
}

/** An offer is made only to a person. A script accepts them all with `--yes`. */
export async function accepts(message: string, yes: boolean | undefined): Promise<boolean> {
  if (yes || !canAsk()) return yes ?? false;
  const answer = await (await import("@clack/prompts")).confirm({ message });
  if (typeof answer === "symbol")
    throw new Refusal("declined", "Stopped. Run `precedent adopt` again to go on from here.");
  return answer;
}
