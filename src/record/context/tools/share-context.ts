import * as v from "valibot";
import type { Store } from "../../../core/store/store.ts";
import { filledText, operationId, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { Refusal } from "../../../lib/errors.ts";
import { sha256 } from "../../../lib/hash.ts";
import { QUESTIONS_PATH, withQuestion } from "../../decisions/questions.ts";
import { receiptFields } from "../receipt.ts";

const MAX_BRIEF_BYTES = 51_200;
const MAX_SLUG = 120;
const POINTERS = { brief: "BRIEF", resume: "RESUME", selection: "SELECT" };

export default defineTool({
  description: "Leave a brief for another agent or session.",
  input: v.object({
    slug: v.pipe(
      text(MAX_SLUG),
      v.check((slug) => /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?$/.test(slug), "may hold only a-z, 0-9 and inner hyphens"),
      v.check((slug) => !/^(?:con|prn|aux|nul|com\d|lpt\d)$/.test(slug), "is a name that Windows reserves"),
      v.description("New name, in kebab-case"),
    ),
    content: v.pipe(filledText(MAX_BRIEF_BYTES), v.maxBytes(MAX_BRIEF_BYTES)),
    pointer_kind: v.picklist(["brief", "resume", "selection"]),
    summary: v.pipe(
      filledText(300),
      v.check(
        (line) => !/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u.test(line),
        "must be one line with no control characters",
      ),
      v.description("One line"),
    ),
    operation_id: operationId,
  }),
  positional: ["slug", "content"],
  examples: ['billing-handover - --pointer-kind resume --summary "Where the migration stopped" < notes.md'],
  effect: "write",
  permission: "record:write",
  run: ({ slug, content, pointer_kind: kind, summary }, context) =>
    context.transact(async (draft) => {
      const path = pathOf(slug);
      if ((await context.store.read(path)) !== undefined) {
        const suggested = await freeSlug(context.store, slug);
        throw new Refusal("slug_conflict", `${path} exists, and a brief is never replaced.`, {
          guidance: `Use another slug, such as ${suggested}.`,
          fields: { status: "slug_conflict", slug, suggested_slug: suggested },
        });
      }
      const { file, id } = withQuestion(
        await context.store.read(QUESTIONS_PATH),
        `${POINTERS[kind]}: ${path} - ${summary.trim()}`,
        await context.call.record.highestIssued("Q"),
      );
      draft.write(path, content);
      draft.write(QUESTIONS_PATH, file);
      draft.summary = path;
      return { status: "ok", path, question_id: id, content_digest: sha256(content), ...receiptFields(context) };
    }),
  repliesWithJson: true,
  text: ({ path, question_id: id }) => `Saved as ${path}, with the pointer ${id}.`,
});

function pathOf(slug: string): string {
  return `context/${slug}.md`;
}

async function freeSlug(store: Store, taken: string): Promise<string> {
  for (let number = 2; ; number++) {
    const slug = `${taken.slice(0, MAX_SLUG - 6)}-${number}`;
    if ((await store.read(pathOf(slug))) === undefined) return slug;
  }
}
