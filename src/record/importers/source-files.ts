import { readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { maskSecrets } from "../../core/store/secrets.ts";
import { hasCode, messageOf, PrecedentError, Refusal } from "../../lib/errors.ts";
import { checkMerged } from "../../lib/markdown.ts";
import { statIfThere } from "../../lib/stat.ts";
import { normalized, readTextFile } from "../../lib/text-file.ts";
import type { ImportReport } from "./report.ts";

const MOST_FILES = 50_000;
const LONGEST_TEXT = 900_000;
const EMBEDDED_FILE = /data:[\w/+.-]{1,60};base64,[\w+/=]{200}[\w+/=]*/g;
const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The real path of a folder to import from. */
export function sourceFolder(folder: string): string {
  const stats = statIfThere(folder);
  if (stats?.isDirectory()) return realpathSync(folder);
  throw new PrecedentError("not_a_folder", `${folder} ${stats ? "is a file, not a folder" : "does not exist"}.`, {
    guidance: "Give the folder that holds the files to import.",
  });
}

/** Relative paths with forward slashes, a folder's own files before its subfolders'. Links are never followed. */
export function filesUnder(root: string): string[] {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    const entries = readdirSync(join(root, folder), { withFileTypes: true })
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .sort((a, b) => inOrder(a.name, b.name));
    for (const entry of entries) {
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else files.push(folder + entry.name);
    }
    if (files.length + folders.length > MOST_FILES) {
      throw new Refusal("too_large", `${root} holds more than ${MOST_FILES} files.`, {
        guidance: "Give the folder that holds only the files to import.",
      });
    }
  }
  return files;
}

export function isMarkdown(path: string): boolean {
  return /\.(?:md|mdx|markdown)$/i.test(path);
}

/** A file's text, normalized and with its secrets masked. One that cannot be used is entered in the report instead. */
export function readSource(root: string, source: string, report: ImportReport): string | undefined {
  try {
    const whole = normalized(readTextFile(join(root, source), "It") ?? "");
    const text = whole.replace(EMBEDDED_FILE, "embedded-in-the-original");
    if (text.includes("\0")) throw new PrecedentError("unreadable", "It holds a NUL character. Save it as UTF-8 text.");
    if (text.length > LONGEST_TEXT)
      throw new PrecedentError("unreadable", `It has more than ${LONGEST_TEXT} characters.`);
    checkMerged(text);
    if (text !== whole) report.notes.push({ source, note: "Embedded images stay in the original." });
    return masked(text, source, report);
  } catch (error) {
    if (!hasCode(error, "unreadable")) throw error;
    report.items.push({ source, outcome: "failed", detail: messageOf(error) });
    return undefined;
  }
}

export function masked(original: string, source: string, { notes }: ImportReport): string {
  const { text, kinds } = maskSecrets(original);
  if (kinds.length > 0)
    notes.push({ source, note: `A secret (${kinds.join(", ")}) was masked. The original still holds it.` });
  return text;
}
