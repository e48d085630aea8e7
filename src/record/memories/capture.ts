import { maskSecrets } from "../../core/store/secrets.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { clip } from "../../lib/text.ts";
import type { Memory } from "./entry.ts";
import { MEMORIES } from "./kinds.ts";
import { saveEntry } from "./saving.ts";

const MAX_CAPTURED = 4000;

/** Saves what nobody asked to save or has read: so it is personal, and its secrets are masked rather than refused. */
export async function capture(
  context: ToolContext,
  messages: string[],
  fields: Partial<Pick<Memory, "title" | "type" | "topic_key" | "session_id">>,
): Promise<void> {
  // Masked before they are cut, since half a secret may not be recognised.
  const masked = messages.map((message) => maskSecrets(message.replaceAll("\0", "")));
  const kept: typeof masked = [];
  let room = MAX_CAPTURED;
  for (const { text, kinds } of masked.toReversed()) {
    if (kept.length > 0 && text.length > room) break;
    kept.unshift({ text: clip(text, room), kinds });
    room -= text.length + 2;
  }
  const kinds = [...new Set(kept.flatMap((message) => message.kinds))];
  const notice = kinds.length > 0 ? [`(Masked when this was captured: ${kinds.join(", ")}.)`] : [];
  await saveEntry(context, MEMORIES, "personal", {
    ...fields,
    captured_in: context.call.project.id,
    content: [...kept.map(({ text }) => text), ...notice].join("\n\n"),
  });
}
