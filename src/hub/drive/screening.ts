import { findSecrets } from "../../core/store/secrets.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { type Bytes, CHUNK_BYTES } from "./blobs.ts";

/** Each window starts with this much of the one before, which is more than the longest private key. */
const OVERLAP_BYTES = 32 * 1024;
/** A cut can make harmless text look like a secret. What starts this near one is judged in the window next to it. */
const MARGIN = 1000;
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

/**
 * Passes a file's bytes on as they are found to hold no secret, a window at a time. A file with a NUL near its start
 * is no text, and is not looked at.
 */
export async function* screened(path: string, source: Bytes): AsyncIterable<Uint8Array> {
  let held: Uint8Array[] = [];
  let [heldBytes, linesBefore] = [0, 0];
  let isText: boolean | undefined;
  const cleared = (isLast: boolean): Buffer => {
    const window = Buffer.concat(held);
    const isFirst = isText === undefined;
    isText ??= !window.subarray(0, CHUNK_BYTES).includes(0);
    const end = isLast || !isText ? window.length : window.length - OVERLAP_BYTES;
    [held, heldBytes] = [[window.subarray(end)], window.length - end];
    if (!isText) return window;
    const text = window.toString();
    const secret = findSecrets(text).find(
      ({ start }) => (isFirst || start >= MARGIN) && (isLast || start < text.length - MARGIN),
    );
    if (secret) throw refusal(path, linesBefore + text.slice(0, secret.start).split(/\r\n?|\n/).length, secret.kind);
    linesBefore += lineEndsBefore(window, end);
    return window.subarray(0, end);
  };
  for await (const piece of source) {
    if (isText === false) {
      yield piece;
      continue;
    }
    held.push(piece);
    heldBytes += piece.length;
    if (heldBytes >= CHUNK_BYTES) yield cleared(false);
  }
  yield cleared(true);
}

/** A CRLF counts where its LF is, so one that a cut divides counts once. */
function lineEndsBefore(bytes: Buffer, end: number): number {
  let count = 0;
  for (const byte of [LINE_FEED, CARRIAGE_RETURN]) {
    for (let at = bytes.indexOf(byte); at >= 0 && at < end; at = bytes.indexOf(byte, at + 1))
      if (byte === LINE_FEED || bytes[at + 1] !== LINE_FEED) count++;
  }
  return count;
}

function refusal(path: string, line: number, kind: string): Refusal {
  return new Refusal(
    "secret",
    `Line ${line} of ${quoteLine(path)} holds what looks like a secret (${kind}). Nothing was stored.`,
    { guidance: "Take it out or say where it is kept instead, then send the file again." },
  );
}
