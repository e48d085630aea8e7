import { existsSync, lstatSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, join, resolve } from "node:path";
import { findSecrets } from "../../../core/store/secrets.ts";
import { quoteLine } from "../../../core/tools/quote.ts";
import { PrecedentError, Refusal } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { normalized, readTextFile } from "../../../lib/text-file.ts";
import type { HostId } from "../../hosts/hosts.ts";
import { filesOf, type ManifestFile } from "../files.ts";
import { FORMATS, type Format, isAlwaysExecutable } from "../formats.ts";
import { type Component, checkSize, digestOf, type Manifest, parseManifest } from "../manifest.ts";
import { faultInPath } from "../paths.ts";
import { risksOf } from "../risks.ts";

export interface Recipe {
  format: Format;
  targets: HostId[];
  source: string;
}

export interface Built {
  manifest: Manifest;
  /** What lies in the folder and is not part of the harness. */
  left_out: string[];
}

const CLUTTER = new Set([".git", ".DS_Store", "Thumbs.db", "node_modules", "__pycache__", ".venv"]);
const MEDIA_TYPES: Record<string, string> = {
  ".md": "text/markdown",
  ".json": "application/json",
  ".sh": "text/x-shellscript",
};
const MAX_NAMES_READ = 5000;
const MAX_FINDINGS_IN_TEXT = 10;

/** A path as a person or a model writes it. */
export function existingPath(cwd: string, given: string): string {
  const path = resolve(
    cwd,
    given.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
  if (!existsSync(path)) throw new PrecedentError("not_found", `There is nothing at ${quoteLine(path)}.`);
  return path;
}

/** From one file, a skill's folder, or a folder of either. One secret refuses it all. */
export function buildManifest(given: string, { format, targets, source }: Recipe): Built {
  const path = format === "skill" && isSkillFile(basename(given)) ? dirname(given) : given;
  const { kind, suffix } = FORMATS[format];
  const components: Component[] = [];
  const leftOut: string[] = [];
  const total = { names: 0, files: 0, bytes: 0 };

  const read = (file: string, name: string): ManifestFile => {
    const found = fileAt(file, name, format);
    total.files += 1;
    total.bytes += found.size_bytes;
    checkSize(total.files, total.bytes);
    return found;
  };
  const namesIn = (folder: string): string[] => {
    const names = readdirSync(folder).filter((name) => !CLUTTER.has(name));
    total.names += names.length;
    if (total.names > MAX_NAMES_READ)
      throw new Refusal(
        "too_large",
        `${quoteLine(path)} holds more than ${MAX_NAMES_READ} files. Name a folder inside it.`,
      );
    return names.sort((a, b) => a.localeCompare(b, "en"));
  };
  const everything = (file: string, name: string): ManifestFile[] =>
    lstatSync(file).isDirectory()
      ? namesIn(file).flatMap((inner) =>
          everything(join(file, inner), `${name}/${isSkillFile(inner) ? "SKILL.md" : inner}`),
        )
      : [read(file, name)];
  const gather = (file: string, name: string): void => {
    const stats = lstatSync(file);
    if (stats.isDirectory()) {
      const skill = name || basename(path);
      if (format === "skill" && readdirSync(file).some(isSkillFile))
        components.push({ kind: "folder", path: skill, entries: everything(file, skill) });
      else for (const inner of namesIn(file)) gather(join(file, inner), name ? `${name}/${inner}` : inner);
    } else if (!name || (extname(name).toLowerCase() === suffix && !/^readme\./i.test(basename(name)))) {
      components.push({
        kind,
        ...read(
          file,
          (name || basename(path)).replace(/\.\w+$/, (end) => end.toLowerCase()),
        ),
      });
    } else leftOut.push(name);
  };
  gather(realpathSync(path), "");
  if (components.length === 0) throw new Refusal("invalid_manifest", `${quoteLine(path)} holds no ${suffix} file.`);
  const empty = components
    .flatMap<ManifestFile>((one) =>
      one.kind === "folder" ? one.entries.filter(({ path }) => isSkillFile(basename(path))) : one,
    )
    .find(({ content }) => content.trim() === "");
  if (empty) throw new Refusal("invalid_manifest", `${quoteLine(empty.path)} is empty.`);

  refuseSecrets([...filesOf({ components }), { path: "source", content: source }]);
  const manifest = parseManifest({
    schema_version: "1.1",
    format,
    targets: [...new Set(targets)],
    components,
    provenance: { source },
    security: { requires_approval: true, executable: isAlwaysExecutable(format), secret_scan_status: "passed" },
  });
  manifest.security.executable = risksOf(manifest).length > 0;
  return { manifest, left_out: leftOut };
}

function isSkillFile(name: string): boolean {
  return name.toLowerCase() === "skill.md";
}

function fileAt(file: string, path: string, format: Format): ManifestFile {
  // Checked before the file is opened, so that a private one never is.
  const fault = faultInPath(path);
  if (fault) throw new Refusal("invalid_manifest", `The path ${quoteLine(path, 200)} ${fault}.`);
  const text = readTextFile(file, quoteLine(path)) ?? "";
  const mediaType = MEDIA_TYPES[extname(path)];
  const isScript = normalized(text).startsWith("#!");
  // A host misses front matter after a byte order mark, and a script with CRLF does not start.
  const content = mediaType || isScript ? normalized(text) : text;
  // Some file systems mark every file as executable.
  const isMarked = (lstatSync(file).mode & 0o100) !== 0 && !/\.(?:md|txt|json)$/i.test(path);
  return {
    path,
    media_type: mediaType ?? "text/plain",
    size_bytes: Buffer.byteLength(content),
    sha256: digestOf(content),
    content,
    ...((format === "hook" || isScript || isMarked) && { executable: true }),
  };
}

function refuseSecrets(files: Pick<ManifestFile, "path" | "content">[]): void {
  const findings = files.flatMap(({ path, content }) =>
    findSecrets(content)
      .slice(0, MAX_FINDINGS_IN_TEXT)
      .map(({ kind, start }) => ({
        file: path,
        line: content.slice(0, start).split("\n").length,
        category: kind,
        excerpt: `${content.slice(start, start + 3)}***`,
      })),
  );
  if (findings.length === 0) return;
  const named = findings.map(({ file, line, category, excerpt }) =>
    oneLine(`${file}:${line} (${category}, ${excerpt})`),
  );
  throw new Refusal("secret", `These look like secrets: ${named.slice(0, MAX_FINDINGS_IN_TEXT).join("; ")}.`, {
    guidance: "Read each from an environment variable instead.",
    fields: { secret_scan_status: "failed", findings },
  });
}
