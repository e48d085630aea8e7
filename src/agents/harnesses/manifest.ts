import * as v from "valibot";
import { filledText, parseInput, text } from "../../core/tools/arguments.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { messageOf, Refusal } from "../../lib/errors.ts";
import { sha256 } from "../../lib/hash.ts";
import { parseJsonObject } from "../../lib/text-file.ts";
import { HOST_IDS, hostWithId } from "../hosts/hosts.ts";
import { filesOf, type ManifestFile } from "./files.ts";
import { FORMAT_NAMES, FORMATS, isAlwaysExecutable } from "./formats.ts";
import { triggersOf } from "./hook-triggers.ts";
import { clashAmong, faultInPath } from "./paths.ts";
import { pluginValues } from "./plugin.ts";
import { targetsOf } from "./targets.ts";

export const MAX_FILES = 200;
export const MAX_FILE_BYTES = 256 * 1024;
export const MAX_TOTAL_BYTES = 2 * 1024 * 1024;

const FILE_FIELDS = {
  path: v.string(),
  media_type: text(100),
  size_bytes: v.number(),
  sha256: v.string(),
  content: v.string(),
  executable: v.optional(v.boolean()),
};

const FILE = v.object({ kind: v.picklist(["file", "plugin_marketplace", "theme_json"]), ...FILE_FIELDS });
const FOLDER = v.object({
  kind: v.literal("folder"),
  path: v.string(),
  entries: v.pipe(
    v.array(v.object({ kind: v.optional(v.literal("file")), ...FILE_FIELDS })),
    v.minLength(1),
    v.maxLength(MAX_FILES),
  ),
});

/** The shape alone. `parseManifest` also holds it to the rules. */
export const MANIFEST = v.object({
  schema_version: v.picklist(["1.1"]),
  format: v.picklist(FORMAT_NAMES),
  targets: v.pipe(v.array(v.picklist(HOST_IDS)), v.minLength(1), v.maxLength(HOST_IDS.length)),
  components: v.pipe(v.array(v.variant("kind", [FILE, FOLDER])), v.minLength(1), v.maxLength(MAX_FILES)),
  provenance: v.object({ source: filledText(500) }),
  security: v.object({
    requires_approval: v.literal(true),
    executable: v.optional(v.boolean()),
    secret_scan_status: v.optional(text(40)),
  }),
});

export type Manifest = v.InferOutput<typeof MANIFEST>;
export type Component = Manifest["components"][number];

/** The hub reads a manifest with this before it keeps one, and a member's machine again before it installs one. */
export function parseManifest(given: unknown): Manifest {
  const { manifest } = parseInput(v.object({ manifest: MANIFEST }), { manifest: given });
  const { format, targets, components, security } = manifest;
  const possible = targetsOf(format);
  const stranger = targets.find((target) => !possible.includes(target));
  if (stranger) throw invalid(`The format ${format} is for ${possible.join(" and ")}, not ${stranger}.`);
  if (isAlwaysExecutable(format) && !security.executable)
    throw invalid(`The format ${format} needs security.executable to be true.`);

  const files = filesOf(manifest);
  const bytes = files.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
  checkSize(files.length, bytes);
  for (const file of files) checkFile(file);
  for (const component of components) checkComponent(component, manifest);
  const clash = clashAmong(files.map((file) => installedPath(manifest, file)));
  if (clash) throw invalid(`Two files would be installed at ${quoteLine(clash)}.`);
  return manifest;
}

export function digestOf(content: string): string {
  return `sha256:${sha256(content)}`;
}

/** Of its JSON with sorted keys and no spaces, so the order in which a client wrote the keys does not count. */
export function hashOf(manifest: Manifest): string {
  const sorted = (_key: string, value: unknown): unknown =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return digestOf(JSON.stringify(manifest, sorted));
}

export function checkSize(files: number, bytes: number): void {
  if (files > MAX_FILES) throw invalid(`A harness may have at most ${MAX_FILES} files.`);
  if (bytes > MAX_TOTAL_BYTES) throw invalid(`A harness may have at most ${MAX_TOTAL_BYTES >> 20} MB in all.`);
}

function checkFile({ path, content, size_bytes: size, sha256: digest }: ManifestFile): void {
  const fault = faultInPath(path);
  if (fault) throw invalid(`The path ${quoteLine(path, 200)} ${fault}.`);
  const name = quoteLine(path);
  if (Buffer.byteLength(content) > MAX_FILE_BYTES) throw invalid(`${name} is larger than ${MAX_FILE_BYTES >> 10} KB.`);
  if (content.includes("\0") || !content.isWellFormed()) throw invalid(`${name} is not text.`);
  if (size !== Buffer.byteLength(content) || digest !== digestOf(content))
    throw invalid(`The content of ${name} does not match its sha256 and size_bytes.`);
}

function checkComponent(component: Component, { format, targets }: Manifest): void {
  const { kind, suffix } = FORMATS[format];
  const name = quoteLine(component.path, 200);
  if (component.kind === "folder") {
    const paths = component.entries.map(({ path }) => path);
    if (format !== "skill") throw invalid(`Only a skill may have a folder, and ${name} is one.`);
    if (!paths.every((path) => path.startsWith(`${component.path}/`)))
      throw invalid(`The path of each entry of ${name} must start with that folder.`);
    if (!paths.includes(`${component.path}/SKILL.md`)) throw invalid(`The skill ${name} has no SKILL.md.`);
    return;
  }
  if (component.kind !== kind || !component.path.endsWith(suffix))
    throw invalid(`The format ${format} takes ${suffix} files of the kind ${kind}, which ${name} is not.`);
  const fault = faultInPath(component.path.slice(0, -suffix.length));
  if (fault) throw invalid(`The path ${name} ${fault}.`);
  for (const { event } of format === "hook" ? triggersOf(component) : []) {
    const stranger = targets.find((target) => !hostWithId(target).harnesses?.hookEvents?.includes(event));
    if (stranger) throw invalid(`${name} runs on ${event}, an event that ${stranger} does not have.`);
  }
  try {
    if (format === "theme") parseJsonObject(component.content, name);
    if (format === "claude_code_plugin") for (const target of targets) pluginValues(component, target);
  } catch (error) {
    throw invalid(messageOf(error));
  }
}

function invalid(reason: string): Refusal {
  return new Refusal("invalid_manifest", reason);
}

/** Below the host's folder for the format. Hosts read a skill only as `<name>/SKILL.md`, so a lone file gets a folder. */
export function installedPath({ format, components }: Manifest, file: ManifestFile): string {
  const needsFolder = format === "skill" && components.includes(file as Component) && !file.path.endsWith("/SKILL.md");
  return needsFolder ? `${file.path.slice(0, -".md".length)}/SKILL.md` : file.path;
}
