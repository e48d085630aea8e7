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
 * is no text, and is not looked at. As with the source, a piece is good only until the next one is asked for.
 */
export async function* screened(path: string, source: Bytes): AsyncIterable<Uint8Array> {
  const held = Buffer.allocUnsafe(CHUNK_BYTES);
  let [heldBytes, linesBefore] = [0, 0];
  let isText: boolean | undefined;
  /** How many of the held bytes may go. */
  const cleared = (isLast: boolean): number => {
    const window = held.subarray(0, heldBytes);
    const isFirst = isText === undefined;
    isText ??= !window.includes(0);
    if (!isText) return heldBytes;
    const text = window.toString();
    const secret = findSecrets(text).find(
      ({ start }) => (isFirst || start >= MARGIN) && (isLast || start < text.length - MARGIN),
    );
    if (secret) throw refusal(path, linesBefore + text.slice(0, secret.start).split(/\r\n?|\n/).length, secret.kind);
    const end = isLast ? heldBytes : heldBytes - OVERLAP_BYTES;
    linesBefore += lineEndsBefore(window, end);
    return end;
  };
  for await (let piece of source) {
    while (piece.length > 0 && isText !== false) {
      const taken = piece.subarray(0, CHUNK_BYTES - heldBytes);
      held.set(taken, heldBytes);
      [heldBytes, piece] = [heldBytes + taken.length, piece.subarray(taken.length)];
      if (heldBytes < CHUNK_BYTES) break;
      const end = cleared(false);
      yield held.subarray(0, end);
      heldBytes = held.copy(held, 0, end);
    }
    if (piece.length > 0) yield piece;
  }
  yield held.subarray(0, cleared(true));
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
