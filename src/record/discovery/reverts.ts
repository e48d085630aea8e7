import { changedLines } from "./blobs.ts";
import type { ChangedFile, Commit } from "./commits.ts";
import { isOwnManifest } from "./dependency-changes.ts";
import { type Fact, MAX_FILES } from "./finding.ts";
import { screened } from "./message.ts";

/** A few of the lines that a revert took out of a file and put back, by which its change is known if it returns. */
export interface Sample {
  path: string;
  removed: string[];
  restored: string[];
  /** What the file says now. `gone` if it no longer exists. */
  state?: "reverted" | "reapplied" | "gone";
}

const SAMPLED_FILES = 3;
const SAMPLED_LINES = 6;
const TELLING_LINE = 20;
/** After any ticket or label, such as `ABC-12` or `fix(api):`. */
const REVERT =
  /^(?:\[[^\]]*\]\s*|[A-Z]+-\d+[:\s-]+|[\w/-]+(?:\([^)]*\))?!?:\s+)*(?:partial(?:ly)? )?(?:revert(?:ed|s|ing)?|back(?:ed)? out|roll(?:ed)? ?back)\b(?:\([^)]*\))?[:\s]+(.+)/i;
const CHORE =
  /\b(?:typos?|tests?|backport|spelling|wording|release|changelog|readme|docs?|documentation|comments?|format(?:ting)?|whitespaces?|lint|checkstyle|wip|debug(?:ging)?|temp(?:orary)?|tmp|merge|bump|snapshot|translations?|l10n|crowdin|submodules?|accident(?:al|ally)?|mistake(?:nly)?|unintended|unrelated|revert|fixup)\b/i;
const NOT_CODE =
  /(?:\.(?:md|rst|adoc|txt|lock|sum|snap|po|png|svg|jpg|jar)|-lock\.\w+)$|(?:^|\/)(?:docs?|changelog)\//i;
const TEST = /(?:^|\/)(?:tests?|spec|__tests__|e2e)\/|[._-](?:test|spec)\.\w+$/i;

/** Nothing for the revert of a typo, a release or another revert, or of a version alone, which is a rollback. */
export function revertIn(commit: Commit): Fact | undefined {
  const said = REVERT.exec(commit.subject)?.[1]?.replace(/\s*\(#\d+\)$/, "");
  const change = said && (/^"(.+)"/.exec(said)?.[1] ?? said);
  const files = change && !CHORE.test(change) ? codeOf(commit) : [];
  if (!change || files.length === 0) return undefined;
  return { kind: "reverted", change: screened(change, 200), files: files.slice(0, MAX_FILES).map(({ path }) => path) };
}

/** The same for a change and for any later commit that applies it again under its name. */
export function titleOf(subject: string): string {
  return subject
    .toLowerCase()
    .replace(/\(#\d+\)|^(?:revert "revert|re-?(?:apply|land|introduce))\b/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

export function sampledFilesOf(commit: Commit): ChangedFile[] {
  return codeOf(commit).slice(0, SAMPLED_FILES);
}

export function samplesOf(commit: Commit, texts: Map<string | undefined, string>): Sample[] {
  const telling = (lines: string[]): string[] =>
    lines
      .filter((line) => line.length >= TELLING_LINE && line.length <= 200 && !/^(?:import|use|[/*#])/.test(line))
      .slice(0, SAMPLED_LINES);
  return sampledFilesOf(commit).map(({ path, before, after }) => {
    const [old = "", now = ""] = texts.has(before) && texts.has(after) ? [texts.get(before), texts.get(after)] : [];
    const { removed, added } = changedLines(old, now);
    return { path, removed: telling(removed).filter((line) => !now.includes(line)), restored: telling(added) };
  });
}

export function stateOf({ removed, restored }: Sample, text: string | undefined): Sample["state"] {
  if (text === undefined) return "gone";
  const mostlyThere = (lines: string[]): boolean =>
    lines.filter((line) => text.includes(line)).length >= lines.length / 2;
  return (removed.length > 0 ? mostlyThere(removed) : !mostlyThere(restored)) ? "reapplied" : "reverted";
}

function codeOf({ files }: Commit): ChangedFile[] {
  return files.filter(({ path }) => !NOT_CODE.test(path) && !TEST.test(path) && !isOwnManifest(path));
}
