import { maskSecrets } from "../../core/store/secrets.ts";
import { clipBetweenWords, oneLine } from "../../lib/text.ts";
import type { Commit } from "./commits.ts";
import type { RuledOut, Source } from "./finding.ts";

const MAX_BODY = 600;
const MAX_SUBJECT = 200;
const MAX_TRAILERS = 20;
const RULED_OUT = /^(?:rejected|ruled[- ]out):[ \t]*(\S.*(?:\n[ \t]+\S.*)*)/gim;
/** Lines that git, a forge or a template wrote. */
const NOT_THE_AUTHORS =
  /^\s*(?:(?:[a-z]+(?:-[a-z]+)*-(?:by|id|on|with|svn-id)|fixes|closes|resolves|refs?|cc): .*|\(cherry picked from .*|# .*|-{3,}|[-*] \[[ x]\] .*|conflicts:(?:\n\t.*)+)$/gim;
const REVERT_NOTICE = /This reverts commit \w+(?: \(.*?\))?(?:,\s+reversing\s+changes\s+made\s+to\s+\w+)?\.?/gi;

export const REMOVAL =
  /\b(?:remov|drop|delet|ditch|retir|deprecat|in favou?r|get rid|got rid|kill|eliminat|stop using|no longer)/i;
export const SWAP =
  /\b(?:replac|switch|swap|migrat|mov(?:e|ing) (?:from|to|away)|instead|in favou?r|rather than|supersed|substitut|us(?:e|ing)\b|convert|port)/i;

export function sourceOf({ id, time, subject, body }: Commit): Source {
  const own = body
    .replace(/<!--[\s\S]*?(?:-->|$)/g, "")
    .replace(REVERT_NOTICE, "")
    .replace(NOT_THE_AUTHORS, "");
  // A squashed pull request repeats its subject as the first item of a list.
  const lines = own.split("\n").filter((line) => !(line.startsWith("* ") && subject.includes(line.slice(2).trim())));
  return {
    commit: id,
    date: new Date(time * 1000).toISOString().slice(0, 10),
    subject: screened(subject, MAX_SUBJECT),
    body: screened(lines.join("\n"), MAX_BODY),
  };
}

/** `Rejected: Redis | it would be one more server to run` */
export function ruledOutIn({ body }: Commit): RuledOut[] {
  return [...body.matchAll(RULED_OUT)].slice(0, MAX_TRAILERS).map(([, text = ""]) => {
    const [, name = "", reason = ""] =
      /^(.+?)(?:(?:\s*\||\s[-–—]{1,2}|:|,? (?=because))\s*(.*)|\s\((.*)\)\.?)?$/
        .exec(oneLine(text))
        ?.filter((part) => part !== undefined) ?? [];
    return { kind: "rejected", name: screened(name, MAX_SUBJECT), reason: screened(reason, MAX_BODY) };
  });
}

export function screened(text: string, maxLength: number): string {
  return clipBetweenWords(oneLine(maskSecrets(text).text), maxLength, 0.7);
}
