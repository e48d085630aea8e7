import * as v from "valibot";
import { journalOf } from "../../../record/history/journal.ts";
import { defineProjectCommand } from "../project-command.ts";

export default defineProjectCommand({
  description: "Print every write, refused ones too, as a JSON array, oldest first.",
  input: v.object({}),
  examples: ["| jq '.[] | select(.status == \"rejected\")'"],
  operation: "journal",
  async run(_input, { store }) {
    await store.refresh();
    const events = await journalOf(store);
    return { text: JSON.stringify(events, null, 2), json: events };
  },
});
