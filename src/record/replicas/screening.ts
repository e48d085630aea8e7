import { folderOf } from "../../core/store/paths.ts";
import { findSecrets, maskSecrets } from "../../core/store/secrets.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { normalized } from "../../lib/text-file.ts";
import { STATE_HISTORY_PATH } from "../context/state.ts";
import { STATE_ARCHIVE_FOLDER } from "../context/state-history.ts";
import { decisionNumberOf, labelOf } from "../decisions/decision.ts";
import { faultOf } from "../merge/fault.ts";
import { referencesIn } from "../merge/references.ts";
import { isPortable } from "./paths.ts";
import type { PushedChange, Refused } from "./protocol.ts";

export const MAX_DOCUMENT_BYTES = 1024 * 1024;

/**
 * The changes that may not enter the team's record as they are. The hub decides; a replica asks first so that a secret
 * never leaves it. `current` gives the hub's text, whose faults are not the change's.
 */
export function screenChanges(changes: PushedChange[], current: (path: string) => string | undefined): Refused[] {
  const refused = changes.flatMap(({ path, text, from }): Refused | [] => {
    try {
      if (from !== undefined) checkDocument(from, undefined, undefined);
      checkDocument(path, text, current(from ?? path));
      return [];
    } catch (error) {
      if (!(error instanceof PrecedentError)) throw error;
      return { path, code: error.code, reason: error.message };
    }
  });
  return [...refused, ...dependentsOf(refused, changes), ...rotationBehind(refused, changes)];
}

export function checkDocument(path: string, text: string | undefined, current: string | undefined): void {
  if (!isPortable(path))
    throw new Refusal(
      "invalid_path",
      "Its name cannot be used on every system. Rename it, with its folder in lower case.",
    );
  if (text === undefined) return;
  // A log that the hub's own tools have grown past the limit may still be added to.
  const held = Buffer.byteLength(current ?? "");
  if (Buffer.byteLength(text) > MAX_DOCUMENT_BYTES + (held > MAX_DOCUMENT_BYTES ? held : 0))
    throw new Refusal("too_large", `It is larger than ${MAX_DOCUMENT_BYTES >> 20} MB.`);
  if (text.includes("\0") || !text.isWellFormed())
    throw new Refusal("invalid_text", "It holds a NUL character or half of a surrogate pair.");
  const secret = findSecrets(text).find(({ start, end }) => !current?.includes(text.slice(start, end)));
  if (secret) {
    const line = text.slice(0, secret.start).split("\n").length;
    throw new Refusal("secret", `Line ${line} holds what looks like a secret (${secret.kind}).`);
  }
  if (current === undefined && maskSecrets(path).kinds.length > 0)
    throw new Refusal("secret", "Its name holds what looks like a secret.");
  const fault = faultOf(path, text);
  if (fault) throw new Refusal("unreadable", fault);
}

/** Pushed without its archive, a rotated history would take those entries from everyone else. */
function rotationBehind(refused: Refused[], changes: PushedChange[]): Refused[] {
  const isHistory = ({ path }: { path: string }): boolean => path === STATE_HISTORY_PATH;
  const archive = refused.find(({ path }) => folderOf(path) === STATE_ARCHIVE_FOLDER);
  if (!archive || !changes.some(isHistory) || refused.some(isHistory)) return [];
  const reason = `Its earlier entries are in ${archive.path}, which is held back.`;
  return [{ path: STATE_HISTORY_PATH, code: "waits", reason }];
}

/** A new decision that stays behind has no number on the hub, so what refers to it has to wait with it. */
function dependentsOf(refused: Refused[], changes: PushedChange[]): Refused[] {
  const paths = new Set(refused.map(({ path }) => path));
  const added = changes.filter(({ path, base }) => paths.has(path) && base === undefined);
  const waiting = new Set(added.flatMap(({ path }) => decisionNumberOf(path) ?? []));
  if (waiting.size === 0) return [];
  const others = changes.filter(({ path }) => !paths.has(path));
  const dependents = others.flatMap(({ path, base = "", text = "" }): Refused | [] => {
    const [earlier, lines] = [new Set(normalized(base).split("\n")), normalized(text).split("\n")];
    const reference = referencesIn(text).find(
      ({ kind, number, line }) => kind === "D" && waiting.has(number) && !earlier.has(lines[line] ?? ""),
    );
    return reference
      ? { path, code: "waits", reason: `It refers to ${labelOf(reference.number)}, which is held back.` }
      : [];
  });
  return [...dependents, ...dependentsOf(dependents, others)];
}
