import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import type { ToolContext } from "../../../core/tools/context.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { UsageError } from "../../../lib/errors.ts";
import { DECISIONS } from "../../../record/decisions/kind.ts";
import { rejectedIn } from "../../../record/review/brought-in.ts";
import { notesOnPaths } from "../governed.ts";
import { conflictOf } from "../guard/conflicts.ts";
import { conventionsInForce } from "../guard/scope.ts";
import type { Hit, Note } from "../hook.ts";
import { notesOnPrompt } from "../prompt-hits.ts";
import { evidenceText, hitLogOf } from "./hits.ts";

interface Fired extends Partial<Hit> {
  outcome: "told" | "advised" | "stopped";
  /** What the model would read. */
  text: string;
}

export default defineTool({
  description:
    "Show what the hooks would say to a request, a shell command or a new file, in a new session. Nothing is run or logged.",
  input: v.object({
    request: v.optional(described(filledText(20_000), "As a user would put it to an agent")),
    command: v.optional(described(filledText(20_000), "As an agent would run it")),
    path: v.optional(described(filledText(4096), "From the repository's root")),
  }),
  positional: ["request"],
  examples: ['"retry failed webhooks"', '--command "npm install kafkajs"', "--path src/jobs/worker.ts"],
  effect: "read",
  permission: "record:read",
  peopleOnly: true,
  async run({ request, command, path }, context) {
    if (!(request ?? command ?? path)) throw new UsageError("Give a request, a command or a path.");
    const fired = [
      ...(request ? await firedByRequest(context, request) : []),
      ...(command ? await firedByCommand(context, command) : []),
      ...(path ? (await notesOnPaths([path], [path], await placeOf(context))).map(told) : []),
    ];
    if (path && fired.length === 0 && !context.call.checkout && /^(?:[/\\~]|\.\.|[a-z]:[/\\])/i.test(path))
      context.warn("A hub has no checkout, so give the path from the repository's root.");
    const log = context.call.machine && (await hitLogOf(context));
    return { hits: fired.map((one) => ({ ...one, is_wrong: log?.isMarkedWrong(one) ?? false })) };
  },
  text: ({ hits }) =>
    hits
      .map(({ outcome, is_wrong: isWrong, text, ...hit }) => {
        const effect = isWrong ? "Marked wrong, and so not said" : `An agent would be ${outcome}`;
        return `${effect}, on ${evidenceText(hit)}:\n${text}`;
      })
      .join("\n\n") || "No decision or convention would come up.",
});

function told({ hit, text }: Note): Fired {
  return { ...hit, outcome: "told", text };
}

async function firedByRequest(context: ToolContext, request: string): Promise<Fired[]> {
  const limit = (await context.settings()).get("hooks.prompt_hits");
  const { decisions, conventions } = await notesOnPrompt(context, request, limit);
  return [...decisions, ...conventions].map(told);
}

async function firedByCommand(context: ToolContext, command: string): Promise<Fired[]> {
  const guard = (await context.settings()).get("hooks.guard");
  if (guard === "off") {
    context.warn("hooks.guard is off, so commands are not looked at.");
    return [];
  }
  const place = await placeOf(context);
  const hits = await rejectedIn(place.rules, { command }, { repository: place.checkout, cwd: place.checkout?.cwd });
  return hits
    .map((hit) => conflictOf(hit, place))
    .map(({ hit, isSure, text }) => ({ ...hit, outcome: isSure && guard !== "advise" ? "stopped" : "advised", text }));
}

/** As the guard's scope, but a hub has no checkout. */
async function placeOf(context: ToolContext) {
  const { project, checkout } = context.call;
  const rules = { decisions: await context.collection(DECISIONS), conventions: await conventionsInForce(context) };
  return { projectId: project.id, checkout, rules };
}
