import * as v from "valibot";
import { described, flag, integer, operationId, text } from "../../../core/tools/arguments.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { Refusal } from "../../../lib/errors.ts";
import { clip, plural } from "../../../lib/text.ts";
import type { changed } from "../../board/changed.ts";
import { annotateTask } from "../../board/editing.ts";
import { setLinks } from "../../board/links.ts";
import { requireTask } from "../../board/tasks.ts";
import createTask from "../../board/tools/create-task.ts";
import { requireScope } from "../../data/access.ts";
import { defineHubTool } from "../../data/hub-tool.ts";
import { MAP, NODE, WRITES_MAPS } from "../arguments.ts";
import { walk } from "../branch.ts";
import { changeNodes, linksJson } from "../edit.ts";
import type { Link } from "../links.ts";
import { Mindmap, type RowTree } from "../mindmap.ts";

const MAX_TASKS = 200;
const MAX_TITLE_LENGTH = 300;

interface Made {
  node: number;
  task_id: string;
  title: string;
}

export default defineHubTool({
  ...WRITES_MAPS,
  description:
    "Turn a branch of a mind map into a task with subtasks, all or none. A node that links to a task already is passed over.",
  input: v.object({
    map: MAP,
    node: NODE,
    children_only: flag("Make no task of the node itself"),
    depth: v.optional(described(integer(0), "Only this many levels below it")),
    column: v.optional(described(text(100), "By default the board's first")),
    operation_id: operationId,
  }),
  positional: ["map", "node"],
  examples: ['"Checkout rewrite" 4 --column Todo', '"Checkout rewrite" 1 --children-only --depth 1'],
  async run({ map: reference, node, children_only: childrenOnly, depth = Number.POSITIVE_INFINITY, column }, context) {
    requireScope(context.actor, "board", "Making tasks");
    const map = await Mindmap.revise(context, reference);
    const tasks: Made[] = [];
    /** The task that each node's children go below. Subtasks go one level deep, so a subtask passes its parent on. */
    const keys = new Map<number | null, string>();
    for (const [branch, level] of walk(await map.tree(await map.node(node)))) {
      if (level > depth) continue;
      const { links = [] } = await map.show(branch);
      const linked = links.find(({ kind, is_gone }) => kind === "task" && !is_gone)?.id;
      if (linked) keys.set(branch.id, (await requireTask(context, linked)).parent_id ?? linked);
      if (linked || (childrenOnly && level === 0)) continue;
      if (tasks.length === MAX_TASKS) {
        throw new Refusal("too_large", `This would make more than ${MAX_TASKS} tasks. None was made.`, {
          guidance: "Choose a smaller branch, or fewer levels.",
        });
      }
      const made = await taskFrom(map, branch, { column, parent_id: keys.get(branch.parent) });
      keys.set(branch.id, keys.get(branch.parent) ?? made.task_id);
      tasks.push(made);
    }
    if (tasks.length > 0) map.steps.push({ kind: "tasks", nodes: tasks.map((made) => made.node) });
    return { status: "ok", tasks, map: await map.save() };
  },
  text: ({ tasks }) =>
    [
      `Made ${plural(tasks.length, "task")}.`,
      ...tasks.map(({ node, task_id: key, title }) => `- ${key} ${quoteLine(title, 100)} from #${node}`),
    ].join("\n"),
});

/** The node's note becomes the description, and its decisions and files go along. */
async function taskFrom(map: Mindmap, node: RowTree, place: { column?: string; parent_id?: string }): Promise<Made> {
  const title = clip(node.text, MAX_TITLE_LENGTH);
  const description = [title !== node.text && node.text, node.note].filter(Boolean).join("\n\n");
  const created = await createTask.run({ title, description, ...place }, map.context);
  const { id } = (created as Awaited<ReturnType<typeof changed>>).task;
  const links: Link[] = JSON.parse(node.links);
  const [decisions = [], files = []] = ["decision", "file"].map((wanted) =>
    links.filter(({ kind }) => kind === wanted),
  );
  if (decisions.length + files.length > 0) {
    const { board, task } = await annotateTask(map.context, id);
    await setLinks(
      board,
      task,
      "decision",
      decisions.map(({ ref }) => ref),
    );
    await setLinks(
      board,
      task,
      "file",
      files.map((link) => link.id),
    );
  }
  await changeNodes(map, [node.id], { links: linksJson([...links, { kind: "task", id, ref: id }]) });
  return { node: node.id, task_id: id, title };
}
