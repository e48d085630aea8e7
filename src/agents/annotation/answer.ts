import { messageOf } from "../../lib/errors.ts";
import type { Requested } from "../../record/annotations/request.ts";
import { parseRequest } from "../../record/annotations/triggers-file.ts";
import { parseFilePattern } from "../../record/decisions/file-pattern.ts";
import { changesIn, type Triggers } from "../../record/triggers/triggers.ts";
import { idOf, type Subject } from "./subjects.ts";

export interface Answer {
  usable: Requested[];
  /** By id, why each of the others is not. */
  faults: Map<string, string>;
}

/** An object with none inside it. Braces in its strings, as in `*.{ts,tsx}`, are passed over. */
const FLAT_OBJECT = /\{\s*"(?:[^"\\\n]|\\.)*"(?:[^{}"]|"(?:[^"\\\n]|\\.)*")*\}/g;

/** Takes what is usable from a model's message, whatever prose, fence or array is around it. Only those asked for count. */
export function readAnswer(message: string, asked: Subject[]): Answer {
  const given = new Map<string, Record<string, unknown>>();
  for (const [text] of message.matchAll(FLAT_OBJECT)) {
    try {
      const object = JSON.parse(text);
      given.set(idOf(object.decision), object);
    } catch {
      // Its decision is then reported as unanswered.
    }
  }
  const answer: Answer = { usable: [], faults: new Map() };
  for (const subject of asked) {
    try {
      answer.usable.push(requestFor(subject, given.get(subject.id)));
    } catch (error) {
      answer.faults.set(subject.id, messageOf(error));
    }
  }
  return answer;
}

function requestFor(subject: Subject, object: Record<string, unknown> | undefined): Requested {
  if (!object) throw new Error("The answer has no valid JSON object for it.");
  const written = changesIn(parseRequest(object));
  if (!written.rule) throw new Error("It has no rule.");
  if (!written.applies_when?.length) throw new Error("It has no request in applies_when.");
  const paths = [...(written.files_affected ?? []), ...(written.files_added ?? [])];
  const everything = paths.find((entry) => /^[*/]*$/.test(parseFilePattern(entry).path));
  if (everything) throw new Error(`The path ${JSON.stringify(everything)} matches every file.`);
  const triggers = subject.triggers_outdated ? written : completed(subject.triggers, written);
  return parseRequest({ decision: subject.id, ...triggers });
}

/** What people wrote, and no change of text has put in doubt, is only added to. */
function completed(present: Triggers, written: Triggers): Triggers {
  const both = (name: Exclude<keyof Triggers, "rule">): string[] => [
    ...(present[name] ?? []),
    ...(written[name] ?? []),
  ];
  return changesIn({
    rule: present.rule ?? written.rule,
    applies_when: both("applies_when"),
    avoid: both("avoid"),
    files_affected: both("files_affected"),
    files_added: both("files_added"),
  });
}
