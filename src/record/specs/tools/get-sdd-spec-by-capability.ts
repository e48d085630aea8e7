import * as v from "valibot";
import { defineTool } from "../../../core/tools/tool.ts";
import { capability, reading } from "../arguments.ts";
import getSpec from "./get-sdd-spec.ts";

export default defineTool({
  ...getSpec,
  description: "Read the living spec of a capability by its name.",
  input: v.object({ capability, ...reading }),
});
