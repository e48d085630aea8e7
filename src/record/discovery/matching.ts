import type { Dependency } from "../dependencies/dependency.ts";
import type { Finding } from "./finding.ts";
import { shortNameOf, wordsOf } from "./names.ts";
import { isOlder, numbersOf } from "./versions.ts";

export type Brought = Partial<Pick<Dependency, "ecosystem" | "version">> & { name: string };

const BEFORE_A_PACKAGE =
  /(?:\b(?:install|reinstall|re-?add|reintroduce|import|require|npm i|(?:yarn|pnpm|bun|bundle|cargo|uv|poetry) add|gem|(?:bring|add|put) back|(?:switch|migrate|move|back) to|replace \S+ with) +|[`'"])$/i;
const AFTER_A_PACKAGE = /^(?:\.js\b| +(?:package|library|lib|gem|crate|module|plugin|dependency|chart|image|back)\b)/i;
/** "Use moment for dates" names a package, and "add spring animations" does not. */
const AS_AN_OBJECT = {
  before: /\b(?:add|adding|use|using|try) +$/i,
  after: /^(?: +(?:for|to|as|in|instead|again|and)\b|\s*(?:[.,;!?]|$))/,
};
const MIN_TITLE_WORDS = 3;

/** The findings that a request names. Sharing a topic with one is not enough. */
export function namedIn(findings: Finding[], text: string): Finding[] {
  const lower = text.toLowerCase();
  let spaced: string | undefined;
  const hasPhrase = (words: string[]): boolean => {
    spaced ??= ` ${wordsOf(text).join(" ")} `;
    return spaced.includes(` ${words.join(" ")} `);
  };
  return findings.filter((finding) => {
    if (finding.kind === "reverted") {
      const words = wordsOf(finding.change.replace(/^[A-Z]+-\d+|^\w+(?:\(.*?\))?:|\(#\d+\)/g, ""));
      return words.length >= MIN_TITLE_WORDS && hasPhrase(words);
    }
    if (finding.minor) return false;
    if (/\s/.test(finding.name)) return hasPhrase(wordsOf(finding.name));
    const short = shortNameOf(finding.name);
    const names = new Set([finding.name.toLowerCase(), short, short.replace(/[-_]/g, " ")]);
    return [...names].some((name) =>
      placesOf(name, lower).some((start) => {
        const [before, after] = [
          text.slice(Math.max(0, start - 40), start),
          text.slice(start + name.length, start + name.length + 40),
        ];
        if (finding.kind !== "rolled_back") return standsAsName(text.slice(start, start + name.length), before, after);
        const version = /^(?:\.?js)?[\s@:=]*(?:(?:version|to|up to) +)*(v?\d[\d.]*)/i.exec(after)?.[1];
        return version ? !isOlder(version, finding.from) : /\b(?:upgrade|update|bump) +$/i.test(before);
      }),
    );
  });
}

function placesOf(name: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(name); at >= 0 && name.length > 1; at = text.indexOf(name, at + name.length)) {
    const [before, after] = [text.charAt(at - 1), text.slice(at + name.length, at + name.length + 4)];
    if (!/[\w/@.-]/.test(before) && !/^(?:[\w/-]|\.(?!js\b)\w)/.test(after)) places.push(at);
  }
  return places;
}

/** Many packages are called by an everyday word, which is a name only where the sentence treats it as one. */
function standsAsName(written: string, before: string, after: string): boolean {
  const isCapitalized = /[A-Z]/.test(written) && /[a-z,] +$/.test(before);
  return (
    /[^a-z ]/i.test(written) ||
    isCapitalized ||
    BEFORE_A_PACKAGE.test(before) ||
    AFTER_A_PACKAGE.test(after) ||
    (AS_AN_OBJECT.before.test(before) && AS_AN_OBJECT.after.test(after))
  );
}

/** Whether taking this dependency does again what a finding undid. */
export function repeats({ ecosystem, name, version }: Brought, finding: Finding): boolean {
  if (finding.kind === "reverted") return false;
  if (finding.kind === "rejected") return shortNameOf(name) === finding.name.toLowerCase();
  // A runtime is also taken as an image, and an image from any registry.
  const isRun = [ecosystem, finding.ecosystem].every((one) => one === "runtime" || one === "image");
  const spelt = (one: string): string => (isRun ? shortNameOf(one) : one.toLowerCase().replaceAll("_", "-"));
  if (spelt(name) !== spelt(finding.name) || !(isRun || (ecosystem ?? finding.ecosystem) === finding.ecosystem))
    return false;
  if (finding.kind === "removed") return true;
  return numbersOf(version) ? !isOlder(version, finding.from) : version === "latest";
}

/** A cheap test that spares most acts a parser. */
export function mayBeRepeatedIn(text: string, findings: Finding[]): boolean {
  const lower = text.toLowerCase().replaceAll("_", "-");
  return findings.some(
    (finding) =>
      finding.kind !== "reverted" &&
      // A line that raises a version need not have the name.
      (finding.kind === "rolled_back" || lower.includes(shortNameOf(finding.name).replaceAll("_", "-"))),
  );
}
