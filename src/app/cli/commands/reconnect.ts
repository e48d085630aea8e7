import { resolve } from "node:path";
import * as v from "valibot";
import { createProject } from "../../../core/projects/create.ts";
import { connect, isRecordFolder } from "../../../core/projects/reconnect.ts";
import { listProjects } from "../../../core/projects/registry.ts";
import { findClaim } from "../../../core/projects/resolve.ts";
import { described, flag } from "../../../core/tools/arguments.ts";
import { PrecedentError, Refusal } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { updateAgentsFiles } from "../../../record/context/agents-file.ts";
import { defineCommand } from "../command.ts";
import { canAsk } from "../terminal.ts";

export default defineCommand({
  description: "Connect this repository to its record, after a clone, a move or a restored backup.",
  input: v.object({
    locate: v.optional(described(v.string(), "The folder that holds the record; it is used where it is")),
    start_empty: flag("Start an empty record for this project on this machine"),
  }),
  takesNoProject: true,
  examples: ["", "--locate /backups/precedent/projects/01JD3W8Y5T6V7X9Z0ABCDEFGHJ", "--start-empty"],
  async run({ locate, start_empty: startEmpty }, session) {
    const { home, cwd } = session;
    const projects = listProjects(home);
    const claim = findClaim(home, projects, cwd);
    if (!claim)
      throw new PrecedentError("no_project", `${cwd} has no .precedent/config.json.`, {
        guidance: "Run `precedent init` to start a project.",
      });
    const { pointer, checkout } = claim;
    if (pointer.isInRepo) {
      const { id, name, folder } = await (await import("../in-repo.ts")).keepInRepo(session, checkout.root);
      return { text: `The record is in this repository, in ${folder}.`, json: { id, name, store_path: folder } };
    }
    const usual = [projects.find(({ id }) => id === pointer.id)?.folder, home.projectFolder(pointer.id)];
    if (pointer.link && !locate && !startEmpty) {
      throw new Refusal("on_hub", `The record of ${oneLine(pointer.name, 100)} is on a hub.`, {
        guidance:
          "Run `precedent attach` to fetch it. To do without the hub, run `precedent reconnect` with --locate or --start-empty.",
      });
    }
    const found =
      locate ??
      usual.find((folder) => folder && isRecordFolder(folder)) ??
      (startEmpty ? undefined : await askWhere(pointer.name));
    const project = found
      ? await connect(home, pointer, checkout.root, resolve(cwd, found))
      : await createProject(home, session.causeOf("init"), {
          id: pointer.id,
          name: pointer.name,
          repos: [checkout.root],
        });
    await session.inProject("reconnect", {}, (context) => updateAgentsFiles(context, found ? [checkout.root] : []));
    return {
      text: `${checkout.root} is connected to ${found ? "the" : "a new, empty"} record in ${project.folder}.`,
      json: { id: project.id, name: project.name, store_path: project.folder },
    };
  },
});

/** The record's folder, or nothing for an empty one. */
async function askWhere(name: string): Promise<string | undefined> {
  const problem = `The record of ${oneLine(name, 100)} is not on this machine.`;
  if (!canAsk())
    throw new Refusal("declined", problem, { guidance: "Pass --locate <folder> with a copy of it, or --start-empty." });
  const { select, text } = await import("@clack/prompts");
  const options = [
    { value: "continue", label: "Leave it for now" },
    { value: "locate", label: "Use a copy of it" },
    { value: "empty", label: "Start it empty" },
  ];
  const action = await select({ message: problem, options });
  if (action === "empty") return undefined;
  const folder = action === "locate" ? await text({ message: "The folder that holds the record" }) : undefined;
  if (typeof folder !== "string" || !folder) throw new Refusal("declined", "Nothing was changed.");
  return folder;
}
