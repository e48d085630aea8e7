import * as v from "valibot";
import { described, filledText, integer, text } from "../../core/tools/arguments.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import { ARTIFACT_KINDS, type ArtifactKind, notFound, type TextKey } from "./specs.ts";

export const MAX_CONTENT_BYTES = 1024 * 1024;

const NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*$/u;

/** Whether this is a legal file name everywhere, or up to `depth` of them with slashes between. */
export function isName(name: string, depth = 1): boolean {
  const parts = name.split("/");
  return parts.length <= depth && parts.every((part) => Buffer.byteLength(part) <= 200 && NAME.test(part));
}

function name(depth: number, description: string, { mayBeBlank = false } = {}) {
  return v.pipe(
    text(300),
    v.description(description),
    v.transform((given) => given.trim().normalize("NFC").toLowerCase()),
    v.check(
      (given) => isName(given, depth) || (mayBeBlank && !given),
      "must be words joined by hyphens, such as add-dark-mode",
    ),
  );
}

export const CAPABILITY_DEPTH = 4;
export const changeName = name(1, "The change's name, in kebab-case");
export const capability = name(CAPABILITY_DEPTH, "In kebab-case, such as seat-holds");
/** Models tend to send an empty one with the kinds that have none. */
export const artifactCapability = v.optional(name(CAPABILITY_DEPTH, "For the kind spec only", { mayBeBlank: true }));
export const artifactId = name(CAPABILITY_DEPTH + 2, "change/kind, or change/spec/capability");
export const kind = v.picklist(ARTIFACT_KINDS);

export const saving = {
  content: v.pipe(filledText(MAX_CONTENT_BYTES), v.maxBytes(MAX_CONTENT_BYTES), v.description("The whole text")),
  path: v.optional(described(text(1000), "Where the text lies in the repository")),
  git_commit: v.optional(text(100)),
  git_ref: v.optional(text(300)),
};

export const reading = {
  revision: v.optional(described(integer(1), "Default: the latest")),
  offset: v.optional(described(integer(0), "Character to start at")),
};

export function artifactKey(given: { change_name?: string; kind?: ArtifactKind; capability?: string }): TextKey {
  const { change_name: change, kind, capability } = given;
  if (!change || !kind) throw new UsageError("Give artifact_id, or change_name and kind.");
  if (kind === "spec" && !capability) throw new UsageError("capability is required for the kind spec.");
  if (kind !== "spec" && capability) throw new Refusal("invalid_argument", "Only the kind spec has a capability.");
  return { type: "artifact", change, kind, capability: capability || undefined };
}

export function artifactKeyOfId(id: string): TextKey {
  const [change, word, ...rest] = id.split("/");
  const kind = ARTIFACT_KINDS.find((known) => known === word);
  if (!kind) throw notFound(`artifact ${quoteLine(id)}`, "get_sdd_change gives the ids of a change's artifacts.");
  return artifactKey({ change_name: change, kind, capability: rest.join("/") });
}
