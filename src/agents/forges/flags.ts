import * as v from "valibot";
import { described, filledText } from "../../core/tools/arguments.ts";
import { FORGE_KINDS } from "./forge.ts";

export const FORGE_FLAGS = v.object({
  forge: v.optional(described(v.picklist(FORGE_KINDS), "If the host's name does not say")),
  forge_url: v.optional(described(filledText(2000), "The repository's page, if its remote does not lead there")),
});

export type ForgeFlags = v.InferOutput<typeof FORGE_FLAGS>;
