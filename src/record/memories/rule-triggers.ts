import { oneLine } from "../../lib/text.ts";
import type { Triggers } from "../triggers/triggers.ts";

const MAX_RULE = 400;
/** A rules file also describes the project, and a description is nothing to follow. */
const DIRECTIVE =
  /\b(?:must|never|always|do not|don['’]t|avoid|prefer|should|forbidden|banned|instead of|rather than)\b|^\W*(?:use|keep|write|run|put|follow|add|no|only|ensure|make|name|place|store|call|import)\b/im;
/** In backticks, capitalized, or alone at the end of its clause: "never use `any` package" and "use long names" name nothing. */
const NAME =
  /(?:`([@\w][\w@./-]{1,60})`|([A-Z][\w.+-]*\w)|([a-z][\w.-]*\w))(?= *(?:$|[,;:.(—–](?!\w)|(?:or|nor|and|for|in|here|library|package)\b))/
    .source;
const RULED_OUT = [
  new RegExp(`(?:[Nn]ever|[Dd]o not|[Dd]on['’]t|NEVER|NOT) +(?:use|add|install|import|introduce) +${NAME}`, "gm"),
  new RegExp(
    `\\b(?:[Uu]se|[Pp]refer) +\\S+(?: +for [\\w ]{1,30}?)?(?:,? +(?:and +)?(?:not|never)| +\\((?:not|never)| +(?:instead of|rather than|over)) +${NAME}`,
    "gm",
  ),
];
const FILE_NAME = /\.(?!js$|io$)[a-z]{1,4}$/;
/** With any of these, the thing is only ruled out for some jobs. */
const CONDITION = /\b(?:unless|except|when|if|without|directly|outside|inside)\b/i;

export function isDirective(content: string): boolean {
  return DIRECTIVE.test(content);
}

/** The triggers that a rule spells out itself. Its agent can write better ones, with `precedent annotate`. */
export function triggersIn(content: string, globs: string[]): Triggers {
  const plain = content.replace(/\*\*|__/g, "");
  const [opening = ""] = plain.split("\n\n");
  const sentences = opening.split(/(?<=[.!?])\s+/).filter((sentence) => !CONDITION.test(sentence));
  const names = sentences.flatMap((sentence) =>
    RULED_OUT.flatMap((pattern) =>
      [...sentence.matchAll(pattern)].flatMap((found) => found.slice(1).find(Boolean) ?? []),
    ),
  );
  return {
    rule: opening.length <= MAX_RULE && !opening.endsWith(":") ? oneLine(opening) : undefined,
    // What is ruled out only under some paths must not stop an act elsewhere.
    avoid: globs.length > 0 ? [] : [...new Set(names)].filter((name) => !FILE_NAME.test(name)).slice(0, 10),
    // A rule for every file of a language would be repeated on most reads.
    files_affected: globs.filter((glob) =>
      /^[\w.-]+\/(?!\*\*\/?\*?(?:\.[\w{},]+)?$)|^(?!src\/|app\/|lib\/)[\w.-]+\//.test(glob),
    ),
  };
}
