import { Refusal } from "../../lib/errors.ts";
import { MAX_FILE_BYTES } from "../../lib/text-file.ts";

/** Refuses a text that a store could not give back as it was written. */
export function checkWritable(path: string, text = ""): void {
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) {
    throw new Refusal("too_large", `${path} would be larger than ${MAX_FILE_BYTES >> 20} MB.`);
  }
  if (!text.isWellFormed()) throw new Refusal("invalid_text", `The text for ${path} holds half of a surrogate pair.`);
}
