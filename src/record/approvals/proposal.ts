import * as v from "valibot";
import { described } from "../../core/tools/arguments.ts";

export const PROPOSAL_ARGUMENT = described(
  v.union([v.string(), v.number()]),
  "A decision's number, such as D42, or the id of a convention or memory",
);
