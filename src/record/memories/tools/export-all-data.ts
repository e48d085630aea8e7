import * as v from "valibot";
import { folderOf } from "../../../core/store/paths.ts";
import { flag } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { MAX_REPLY_LENGTH, quoteBlock } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { plural } from "../../../lib/text.ts";
import type { Entry, EntryKind } from "../entry.ts";
import { CONVENTIONS, MEMORIES } from "../kinds.ts";
import { allOn } from "../search.ts";
import { isShared, type Place, sourcesOf, type View, viewOf, wholeOf } from "../sources.ts";

export default defineTool({
  description: "Export the project's memories, conventions and other documents as JSON.",
  input: v.object({
    include_personal: flag("Also your personal memories, which the export then reveals"),
    include_shared: flag("Also what holds for all projects"),
  }),
  examples: ["> export.json", "--include-personal --include-shared > backup.json"],
  effect: "read",
  permission: "record:read",
  worksAnywhere: true,
  async run({ include_personal: withPersonal, include_shared: withShared }, context) {
    const isWanted = (place: Place): boolean =>
      place.scope === "project" || Boolean(isShared(place) ? withShared : withPersonal);
    return {
      exported_at: context.call.cause.time,
      memories: await entriesOf(context, MEMORIES, isWanted, !withPersonal && !withShared),
      conventions: await entriesOf(context, CONVENTIONS, isWanted, !withShared),
      documents: context.call.isOutsideProjects ? {} : await otherDocuments(context),
    };
  },
  text(result) {
    const { memories, conventions, documents } = result;
    const counts = `${plural(memories.length, "memory", "memories")}, ${plural(conventions.length, "convention")} and ${plural(Object.keys(documents).length, "other document")}`;
    const texts = [...Object.values(documents), ...memories.map(({ content }) => content)];
    const mayFit = texts.reduce((length, text) => length + text.length, 0) < MAX_REPLY_LENGTH;
    const json = mayFit && JSON.stringify(result);
    return json && json.length < MAX_REPLY_LENGTH - 500
      ? `${counts}:\n${quoteBlock(json)}`
      : `${counts} are too much for one reply. Run \`precedent export-all-data > export.json\`.`;
  },
});

async function entriesOf<Item extends Entry>(
  context: ToolContext,
  kind: EntryKind<Item>,
  isWanted: (place: Place) => boolean,
  projectOnly: boolean,
): Promise<View<Item>[]> {
  const views: View<Item>[] = [];
  for (const source of (await sourcesOf(context, kind, projectOnly)).filter(isWanted)) {
    for (const item of allOn(source)) views.push(viewOf(await wholeOf({ source, item })));
  }
  return views;
}

async function otherDocuments(context: ToolContext): Promise<Record<string, string>> {
  await context.store.refresh();
  const documents: Record<string, string> = {};
  for (const path of await context.store.list()) {
    if ([MEMORIES.folder, CONVENTIONS.folder].includes(folderOf(path))) continue;
    const text = await context.readIfAble(path, (file) => file);
    if (text !== undefined) documents[path] = text;
  }
  return documents;
}
