import type { Span } from "../log-files.ts";
import type { AdrDocument } from "./document.ts";
import { statusLines } from "./status.ts";

/** Where the words of the status stand, without their label. */
export function statusSpanOf(file: string, text: string, document: AdrDocument): Span | undefined {
  const word = /\p{L}+/u.exec(statusLines(document)[0]?.text ?? "")?.[0];
  const label = text.search(/^[^\p{L}\n[]*stat(?:us|e)\b/imu);
  const start = word && label >= 0 ? text.indexOf(word, label) : -1;
  if (start < 0) return undefined;
  const rest = /^[^|\n]*/.exec(text.slice(start))?.[0] ?? "";
  return { file, start, end: start + rest.replace(/<!--.*|[\s*_"'`]+$/g, "").trimEnd().length };
}
