import { resolve } from "node:path";
import { described, filledText } from "../../core/tools/arguments.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { hasCode, PrecedentError, Refusal } from "../../lib/errors.ts";
import { findGitCheckout, headCommit } from "../../lib/git-checkout.ts";
import { clip, someOf } from "../../lib/text.ts";
import { type Finding, nameOf } from "./finding.ts";
import { shortNameOf, tellingWordsOf } from "./names.ts";
import { type Discovered, indexFolderOf, storedFindings } from "./stored-findings.ts";

export const FINDING_ARGUMENT = described(filledText(300), "A package's name, a commit, or a finding's id");

/** What the checkout's history shows, up to `commit` or its HEAD. It reads whatever commits are new, so no hook calls it. */
export async function discoverHere(
  context: ToolContext,
  { commit, cwd }: { commit?: string; cwd?: string } = {},
): Promise<Discovered> {
  const checkout = context.call.isOutsideProjects ? findGitCheckout(resolve(cwd ?? "")) : context.call.checkout?.git;
  const { machine } = context.call;
  if (!checkout || !machine)
    throw new Refusal("no_repository", "This reads git's history, so run it inside a git repository.");
  const head = commit ?? (await headCommit(checkout));
  if (!head) return { head: "", commits: 0, findings: [] };
  const folder = indexFolderOf(machine.cacheFolder, checkout);
  const stored = storedFindings(folder);
  // A clone that is not whole may have been deepened since.
  if (stored && !stored.incomplete) {
    if (stored.head === head) return stored;
    const added = (await import("./quiet-commits.ts")).quietCommitsSince(checkout, stored, head);
    if (added !== undefined) {
      const same = { ...stored, head, commits: stored.commits + added };
      (await import("./save-index.ts")).saveIndexFile(folder, "findings.json", same);
      return same;
    }
  }
  const { discoverAt } = await import("./discover.ts");
  return discoverAt(checkout, folder, head, context.call.progress).catch((error: unknown) => {
    // A clone without its earlier trees cannot say what any commit changed.
    if (hasCode(error, "partial_clone")) return { head, commits: 0, findings: [], incomplete: "partial" };
    throw error;
  });
}

/** The findings that a person means by an id, a commit or a package's name. */
export function requireFindings(findings: Finding[], reference: string): Finding[] {
  const wanted = reference.trim().toLowerCase();
  const ways: ((finding: Finding) => boolean)[] = [
    ({ id }) => id === wanted,
    (finding) => nameOf(finding)?.toLowerCase() === wanted,
    ({ commit }) => wanted.length >= 7 && commit.startsWith(wanted),
    (finding) => "ecosystem" in finding && shortNameOf(finding.name) === wanted,
    (finding) => "ecosystem" in finding && tellingWordsOf(finding.name).join("-") === wanted,
  ];
  const named = ways.map((matches) => findings.filter(matches)).find(({ length }) => length > 0) ?? [];
  if (new Set(named.map(({ commit }) => commit)).size === 1) return named;
  const given = JSON.stringify(clip(reference, 100));
  if (named.length === 0)
    throw new PrecedentError("not_found", `There is no finding ${given}.`, {
      guidance: "`precedent discover --all` lists them.",
    });
  throw new Refusal("ambiguous_finding", `${given} is in the findings of several commits.`, {
    guidance: `Give one id: ${someOf(
      named.map(({ id }) => id),
      10,
    )}.`,
  });
}
