import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { numberOfPath } from "./decision.ts";
import { type DecisionSummary, type Decisions, LABELS } from "./decisions.ts";

/** The target of an inline link, a link definition or an `href`, without its fragment. */
const TARGET = /(?:\]\(|\]:[ \t]*|\bhref=["'])(?:<([^>#?\n]{1,500})|([^\s)"'#?]{1,500}))/g;
const MAX_LINKS = 500;

/** The decisions that a text links to by their files, as ADRs do: each target as it is written, with its number. */
export function fileLinksIn(decisions: Decisions, from: DecisionSummary, text: string): Record<string, number> {
  const targets = new Set(Array.from(text.matchAll(TARGET), ([, bracketed, plain]) => bracketed ?? plain ?? ""));
  const links = [...targets].slice(0, MAX_LINKS).flatMap((target) => {
    const linked = target.includes("//") ? undefined : linkedBy(decisions, from, target);
    return linked ? [[target, linked.number] as const] : [];
  });
  return Object.fromEntries(links);
}

function linkedBy(decisions: Decisions, from: DecisionSummary, target: string): DecisionSummary | undefined {
  const at = (path: string): DecisionSummary | undefined => {
    if (from.importedFrom) return decisions.find(LABELS.importedFrom(path))[0];
    const label = from.inLog ? LABELS.called(path) : LABELS.number(numberOfPath(path) ?? -1);
    return decisions.find(label).find((one) => one.path === path);
  };
  const own = from.importedFrom ?? from.path;
  const written = unescapeUrl(target).replace(/\.html$|\/$/, "");
  // A log that is published as a site links to pages, and from the site's root.
  const places = [written, posix.basename(written)].map((path) => posix.join(posix.dirname(own), path));
  const paths = /^\/|\/$/.test(target) ? places : places.slice(0, 1);
  return paths.flatMap((path) => at(path) ?? at(path + posix.extname(own)) ?? [])[0];
}
