import { statIfThere } from "../../../lib/stat.ts";
import { normalized } from "../../../lib/text-file.ts";
import { MAX_SEARCHED_BYTES, searchedText } from "../../../record/review/file-kinds.ts";
import type { FileEdit, Replacement } from "../../hosts/hook-protocol.ts";

/** A file's text before and after an edit. Nothing, if it is too large to check. */
export function textsOf({ path, movedFrom, content, replacements = [], isDeleted }: FileEdit) {
  const before = normalized(searchedText(movedFrom ?? path));
  // Without its earlier text, all that a file holds would seem new.
  if (before === "" && statIfThere(path)?.size) return undefined;
  const after = isDeleted ? "" : content === undefined ? replacements.reduce(replaced, before) : normalized(content);
  return after.length > MAX_SEARCHED_BYTES ? undefined : { path, before, after };
}

/** Hosts forgive white space at the ends of lines. A text that is nowhere to be found changes nothing: the edit will fail. */
function replaced(text: string, { isGlobal, ...given }: Replacement): string {
  const [before, after] = [normalized(given.before), normalized(given.after)];
  if (before === "") return `${text}${/(?:^|\n)$/.test(text) ? "" : "\n"}${after}`;
  if (text.includes(before)) return isGlobal ? text.replaceAll(before, () => after) : text.replace(before, () => after);

  const lines = text.split("\n");
  const wanted = before.replace(/\n$/, "").split("\n");
  const start = lines.findIndex((_, at) => wanted.every((line, offset) => lines[at + offset]?.trim() === line.trim()));
  return start < 0 ? text : lines.toSpliced(start, wanted.length, after.replace(/\n$/, "")).join("\n");
}
