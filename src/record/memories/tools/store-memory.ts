import * as v from "valibot";
import { described, flag } from "../../../core/tools/arguments.ts";
import { checkNotGarbled } from "../../../core/tools/garbled-call.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { CONTENT, KEY, lineGiven, TAGS, TITLE, tagsGiven } from "../arguments.ts";
import { MEMORY_TYPES } from "../entry.ts";
import { MEMORIES } from "../kinds.ts";
import { savedText } from "../saved.ts";

export default defineTool({
  description: "Remember a finding, fix or preference.",
  input: v.object({
    content: CONTENT,
    title: v.optional(TITLE),
    type: v.optional(v.picklist(MEMORY_TYPES)),
    topic_key: v.optional(described(KEY, "Reuse it to update")),
    scope: v.optional(described(v.picklist(["project", "personal"]), "personal: private, in all projects")),
    tags: v.optional(TAGS),
    auto_tag: flag("Tag by keywords"),
    tool: v.optional(KEY),
    session_id: v.optional(KEY),
    collection_id: v.optional(KEY),
  }),
  positional: ["content"],
  examples: [
    '"The staging database is restored from a snapshot each Monday" --type config --topic-key staging/reset',
    '"I prefer small commits" --scope personal --type preference',
  ],
  effect: "write",
  permission: "memory:write",
  worksAnywhere: true,
  writes: ({ scope }) => ({ scopes: [scope] }),
  async run({ content, title, type, scope, tags, auto_tag: autoTag, ...keys }, context) {
    checkNotGarbled({ content, title });
    const { isOutsideProjects } = context.call;
    if (isOutsideProjects && !scope) context.warn("No project is set up here, so this memory is personal.");
    const keywords = autoTag
      ? (await import("../keywords.ts")).keywordsOf(`${title ?? ""} ${title ?? ""} ${content}`)
      : undefined;
    const { saveEntry } = await import("../saving.ts");
    return saveEntry(context, MEMORIES, scope ?? (isOutsideProjects ? "personal" : "project"), {
      title: lineGiven(title),
      type,
      tags: tagsGiven(keywords ? [...(tags ?? []), ...keywords] : tags),
      topic_key: lineGiven(keys.topic_key),
      tool: lineGiven(keys.tool),
      session_id: lineGiven(keys.session_id),
      collection_id: lineGiven(keys.collection_id),
      content,
    });
  },
  text: (saved) => savedText(saved),
});
