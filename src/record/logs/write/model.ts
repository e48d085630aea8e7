import { posix } from "node:path";
import type { FollowedAdr } from "../follow/readings.ts";
import { markupOf } from "../log-files.ts";
import { readDocument } from "../read/document.ts";
import type { Model } from "./compose.ts";
import { commonest, neighboursAmong } from "./habits.ts";
import { type Layout, layoutOf, nameOf } from "./layout.ts";
import { syntaxOf } from "./markup.ts";
import { wordingIn } from "./wording.ts";

/** A log as it stands, with changes that are not saved yet. */
export interface LogView {
  path: string;
  adrs: FollowedAdr[];
  text(file: string): string;
  textOf(adr: FollowedAdr): string;
  namesIn(folder: string): string[];
}

const RECENT = 7;
const TEMPLATE_NAME = /(?:^|[-_. ])(?:template|vorlage|mod[eè]le|plantilla|modelo)(?:[-_. ]|$)/i;
const FIRST_ADR =
  "# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nSTATUS\n\n## Context\n\n## Decision\n\n## Consequences\n";

/** Of the latest ADRs, the one whose sections and fields are the most usual. */
export function modelFor(log: LogView, near: FollowedAdr | undefined): Model {
  const recent = neighboursAmong(log.adrs, near).slice(-RECENT).reverse();
  const layouts = recent.map((adr) => ({ adr, layout: layoutOf(adr.span.file, log.textOf(adr)) }));
  const shapeOf = ({ adr, layout }: (typeof layouts)[number]): string =>
    [
      adr.markup,
      adr.id.replace(/\d+/g, "0").slice(0, 2),
      Boolean(layout.title),
      Boolean(layout.frontMatter),
      Boolean(adr.statusSpan),
    ].join();
  const usual = commonest(layouts.map(shapeOf));
  const alike = layouts.filter((one) => shapeOf(one) === usual);
  const hasDecision = ({ layout }: (typeof layouts)[number]) =>
    layout.sections.some(({ topic }) => topic === "decision");
  const chosen =
    alike.find((one) => one.adr.status === "active" && hasDecision(one)) ?? alike.find(hasDecision) ?? alike[0];

  const folder = chosen ? posix.dirname(chosen.adr.span.file) : log.path;
  const file =
    chosen && chosen.adr.path !== chosen.adr.span.file ? undefined : templateIn(log, folder, chosen?.adr.markup);
  const template = file ? layoutOf(file, log.text(file)) : undefined;
  const language = chosen?.adr.language ?? (file ? readDocument(log.text(file), markupOf(file)).language : "en");
  return {
    layout: chosen?.layout ?? template ?? layoutOf("first.md", FIRST_ADR),
    adr: chosen?.adr,
    others: alike.filter((one) => one !== chosen).map(({ layout }) => layout),
    template: !chosen || isUsed(template, layouts) ? template : undefined,
    syntax: syntaxOf(chosen?.adr.span.file ?? file ?? log.path),
    language,
    wording: wordingIn(language),
  };
}

export function templateIn(log: LogView, folder: string, markup?: string): string | undefined {
  const folders = [folder, log.path].flatMap((one) => [one, posix.join(one, "templates")]);
  const isAdr = (path: string): boolean => log.adrs.some(({ span }) => span.file === path);
  return folders
    .flatMap((one) =>
      log
        .namesIn(one)
        .sort((a, b) => a.length - b.length)
        .map((name) => posix.join(one, name)),
    )
    .find(
      (path) =>
        TEMPLATE_NAME.test(posix.basename(path)) &&
        markupOf(path) &&
        markupOf(path) === (markup ?? markupOf(path)) &&
        !isAdr(path),
    );
}

/** A team may have left its template behind. */
function isUsed(template: Layout | undefined, recent: { layout: Layout }[]): boolean {
  const names = new Set(template?.sections.filter(({ topic }) => topic !== "status").map(nameOf));
  return recent.some(({ layout }) => layout.sections.some((section) => names.has(nameOf(section))));
}
