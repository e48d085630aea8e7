import * as v from "valibot";
import { checkPath } from "../../../core/store/paths.ts";
import { described, integer, text } from "../../../core/tools/arguments.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { describeChange } from "../changes.ts";
import { recordAt, SCOPE } from "../scope.ts";

export default defineTool({
  description: "Show a file as it was before and after a version.",
  input: v.object({ version: described(integer(1), "From `precedent log`"), path: text(1024), scope: SCOPE }),
  positional: ["version", "path"],
  examples: ["31 stack.md"],
  effect: "read",
  permission: "record:read",
  peopleOnly: true,
  async run({ version, path, scope }, context) {
    checkPath(path);
    const { store } = await recordAt(context, scope);
    await store.refresh();
    const [before, after] = [await store.readAt(path, version - 1), await store.readAt(path, version)];
    if (before === after)
      throw new PrecedentError("not_found", `Version ${version} did not change ${JSON.stringify(path)}.`);
    return { before, after };
  },
  text({ before, after }, { path }) {
    const kind = before === undefined ? "added" : after === undefined ? "removed" : "changed";
    return describeChange({ path, kind, author: undefined }, before, after);
  },
});
