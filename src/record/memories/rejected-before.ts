import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { type Entry, LABELS } from "./entry.ts";
import { contentLabel } from "./indexing.ts";
import { type EntrySource, labelled } from "./sources.ts";

/**
 * Why an entry like this one was rejected, for whoever tries again. A word-for-word repeat is refused if it would only wait for
 * the same person again. Anyone whose write takes effect at once may have changed their mind.
 */
export function recallRejection(
  source: EntrySource<Entry>,
  { content, title, replaces }: Pick<Entry, "content" | "title" | "replaces">,
  wouldWait: boolean,
): string | undefined {
  // A rejected change says nothing against the entry that it would have changed, whose words it may share.
  const rejectedWith = (label: string): Entry | undefined =>
    labelled([source], label).find(({ item }) => item.status === "rejected" && item.replaces === replaces)?.item;
  const copy = rejectedWith(contentLabel(content));
  const rejected = copy ?? rejectedWith(LABELS.title(title));
  if (!rejected) return undefined;
  const message = `${rejected.id} has the same ${copy ? "words" : "title"}, and ${verdictOn(rejected)}`;
  if (!copy || !wouldWait) return message;
  throw new Refusal("duplicate", message, {
    guidance: "If something has changed since, say what, and propose it again.",
  });
}

/** For a change such as archiving, which has no words in which to say what is different this time. */
export function repeatOf(rejected: Entry): Refusal {
  return new Refusal("duplicate", `${rejected.id} proposed the same change, and ${verdictOn(rejected)}`, {
    guidance: "If something has changed since, ask whoever rejected it to make the change.",
  });
}

function verdictOn({ status_reason: reason }: Entry): string {
  return `was rejected${reason ? `: ${quoteLine(reason, 2000)}` : ", with no reason given."}`;
}
