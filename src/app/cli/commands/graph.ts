import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import * as v from "valibot";
import { isDocumentName } from "../../../core/store/paths.ts";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { messageOf, PrecedentError, UsageError } from "../../../lib/errors.ts";
import { writeTextFile } from "../../../lib/write-file.ts";
import { graphOf } from "../../../record/graph/graph.ts";
import { graphFile } from "../../../record/graph/graph-file.ts";
import { hasBrowser, openBrowser } from "../login/open-browser.ts";
import { defineProjectCommand } from "../project-command.ts";

const FILE_NAME = "precedent-graph.html";

export default defineProjectCommand({
  description: "Draw the decisions in one offline HTML file: a map, lineage, a timeline and categories.",
  input: v.object({
    output: v.optional(
      described(
        filledText(4096),
        `The file to write, or - to print it; by default ${FILE_NAME} in the record's folder`,
      ),
    ),
    format: v.optional(described(v.picklist(["html", "json"]), "json is printed, and no file is written"), "html"),
    open: v.optional(described(v.boolean(), "Open it in a browser, unless --no-open"), true),
    include_bodies: v.optional(described(v.boolean(), "--no-include-bodies leaves the decisions' text out"), true),
  }),
  short: { output: "o" },
  streams: ["output"],
  examples: ["", "--output decisions.html --no-open --no-include-bodies", "--format json"],
  operation: "graph",
  async run({ output, format, open, include_bodies: withBodies }, context, { project }) {
    if (format === "json" && output) throw new UsageError("--format json is printed, so it takes no --output.");
    if (output && isDocumentName(`-${output}`))
      throw new UsageError("The graph is HTML, and would overwrite a document. End --output in .html.");
    const graph = await graphOf(context, withBodies);
    if (format === "json") return { text: "", json: graph };

    const page = graphFile(graph);
    if (output === "-") return { text: page.trimEnd(), json: graph };

    // A record in a repository would get an untracked file.
    const folder = (project.isInRepo && context.call.machine?.cacheFolder) || project.folder;
    const file = output ? resolve(output) : join(folder, FILE_NAME);
    try {
      writeTextFile(file, page);
    } catch (cause) {
      throw new PrecedentError("unwritable", `${file} cannot be written: ${messageOf(cause)}`, { cause });
    }
    if (open && hasBrowser()) openBrowser(pathToFileURL(file).href);
    return { text: file, json: { ...graph, file } };
  },
});
