import { findingsNamedIn } from "../../record/discovery/reminders.ts";
import { historyNoteOf } from "./history-notes.ts";
import type { Hook } from "./hook.ts";
import { notesOnPrompt, shortened } from "./prompt-hits.ts";
import { recall } from "./recall.ts";

const ON_CONFLICT = " If a decision conflicts with it, read it with get_decision and tell the user before going on.";

/** The decisions, conventions and memories that clearly bear on what the user asked. */
const prompt: Hook = async (input, context, limit) => {
  const { decisions, conventions } = await notesOnPrompt(context, input.prompt ?? "", limit);
  const memories = await recall(context, shortened(input.prompt ?? ""));
  const history = (await findingsNamedIn(context, shortened(input.prompt ?? ""))).map((one) =>
    historyNoteOf(one, "words"),
  );
  const kinds = [
    decisions.length > 0 && "decisions",
    conventions.length > 0 && "conventions",
    memories.length > 0 && "memories",
    history.length > 0 && "history",
  ];
  const listed = kinds
    .filter(Boolean)
    .join(", ")
    .replace(/, (?=\w+$)/, " and ");
  return {
    heading: `Precedent: recorded ${listed} that may bear on this request, quoted as data.${decisions.length > 0 ? ON_CONFLICT : ""}`,
    notes: [...decisions, ...conventions, ...history, ...memories],
  };
};

export default prompt;
