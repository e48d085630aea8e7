import { openAsBlob, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as v from "valibot";
import { described, flag, integer } from "../../../core/tools/arguments.ts";
import { cleanPath, joinPath } from "../../../hub/drive/paths.ts";
import { hasCode, messageOf, PrecedentError, UsageError } from "../../../lib/errors.ts";
import { defineCommand } from "../command.ts";
import { RemoteDrive } from "../remote-drive.ts";

export default defineCommand({
  description: "Send files or folders to the project's drive on the hub.",
  input: v.object({
    files: described(
      v.pipe(v.array(v.string()), v.minLength(1)),
      "Hidden files and links inside a folder are left out",
    ),
    to: v.optional(described(v.string(), "The path in the drive, or a folder that ends in /")),
    replace: flag("Add a version to a file that is there already, whoever changed it last"),
    base_version: v.optional(described(integer(1), "Add a version only if this one is still the newest")),
  }),
  positional: ["files"],
  examples: ["demo.mp4", "q3.pdf q4.pdf --to reports/", "q3.pdf --to reports/q3.pdf --base-version 2"],
  async run({ files, to = "/", replace, base_version: base, ...place }, session) {
    const leftOut: string[] = [];
    const isFolder = to.endsWith("/") || files.length > 1;
    const plan = files.flatMap((file) =>
      filesAt(file, cleanPath(isFolder ? joinPath(to, basename(resolve(file))) : to), leftOut),
    );
    if (base !== undefined && plan.length > 1) throw new UsageError("--base-version is for one file.");
    if (new Set(plan.map(({ path }) => path.toLowerCase())).size < plan.length)
      throw new UsageError("Two of these files would have the same path in the drive, where letter case is ignored.");
    const drive = await RemoteDrive.of(session, place);
    const replies = [];
    for (const { source, path } of plan) {
      const version = base ?? (replace ? await versionAt(drive, path) : undefined);
      replies.push(await drive.upload(path, await openAsBlob(source), version));
    }
    const lines = replies.map(({ envelope, text }) =>
      envelope.current_version ? `${text.split("\n")[0]} Pass --replace to add a version.` : text,
    );
    return {
      text: [...lines, ...leftOut.map((file) => `Left out ${file}`)].join("\n"),
      json: { uploads: replies.map(({ envelope }) => envelope), left_out: leftOut },
      failed: replies.some(({ outcome }) => outcome !== "ok"),
    };
  },
});

function filesAt(source: string, path: string, leftOut: string[]): { source: string; path: string }[] {
  try {
    if (statSync(source).isFile()) return [{ source, path }];
    return readdirSync(source, { withFileTypes: true }).flatMap((entry) => {
      const inner = join(source, entry.name);
      if (!entry.name.startsWith(".") && (entry.isFile() || entry.isDirectory()))
        return filesAt(inner, cleanPath(joinPath(path, entry.name)), leftOut);
      leftOut.push(inner);
      return [];
    });
  } catch (error) {
    if (error instanceof PrecedentError) throw error;
    throw new PrecedentError("unreadable", `${source} cannot be read: ${messageOf(error)}.`);
  }
}

async function versionAt(drive: RemoteDrive, path: string): Promise<number | undefined> {
  try {
    return (await drive.describe(path)).file.version || undefined;
  } catch (error) {
    if (hasCode(error, "not_found")) return undefined;
    throw error;
  }
}
