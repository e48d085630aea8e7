import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import * as v from "valibot";
import { described, flag, integer } from "../../../core/tools/arguments.ts";
import { FILE, VERSION } from "../../../hub/drive/arguments.ts";
import { cleanPath, nameOf } from "../../../hub/drive/paths.ts";
import { hasCode, Refusal, UsageError } from "../../../lib/errors.ts";
import { defineCommand } from "../command.ts";
import { RemoteDrive } from "../remote-drive.ts";

export default defineCommand({
  description: "Fetch a file or folder from the project's drive on the hub.",
  input: v.object({
    file: FILE,
    output: v.optional(described(v.string(), "Where to put it. By default here, under its own name")),
    stdout: flag("Write a file's bytes to standard output"),
    version: VERSION,
    offset: v.optional(described(integer(0), "Start at this byte")),
    length: v.optional(described(integer(1), "At most this many bytes")),
    force: flag("Overwrite files on this machine"),
  }),
  positional: ["file", "output"],
  examples: ["reports/q3.pdf", "designs ./designs", "build.log --offset 1000000 --stdout"],
  async run({ file: reference, output = ".", stdout, version, offset, length, force, ...place }, session) {
    const drive = await RemoteDrive.of(session, place);
    const { file: entry } = await drive.describe(reference);
    if (entry.kind === "folder" && (stdout || (version ?? offset ?? length) !== undefined))
      throw new UsageError("--stdout, --version, --offset and --length are for one file, and this is a folder.");
    const bytesOf = (file: typeof entry) => drive.download(file.id, version ?? file.version, offset, length);
    if (stdout) {
      await pipeline(bytesOf(entry), process.stdout).catch((error: unknown) => {
        if (!hasCode(error, "EPIPE")) throw error;
      });
      return undefined;
    }

    // The hub's names are cleaned again here, since they become paths on this machine.
    const isInFolder = output.endsWith("/") || statSync(output, { throwIfNoEntry: false })?.isDirectory();
    const top = isInFolder ? join(output, nameOf(cleanPath(entry.path))) : output;
    const files = entry.kind === "file" ? [entry] : await drive.filesBelow(entry.id);
    const plan = files.map((file) => ({ file, target: join(top, cleanPath(file.path.slice(entry.path.length))) }));
    const taken = !force && plan.find(({ target }) => existsSync(target));
    if (taken) {
      throw new Refusal("exists", `${taken.target} exists. Nothing was fetched.`, {
        guidance: "Pass --force to overwrite it.",
      });
    }
    for (const { file, target } of plan) await writeWhole(target, bytesOf(file));
    const written = plan.map(({ target }) => target);
    return {
      text: written.map((target) => `Wrote ${target}`).join("\n") || "The folder holds no file.",
      json: { written },
    };
  },
});

async function writeWhole(target: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  mkdirSync(dirname(target), { recursive: true });
  const partial = join(dirname(target), `.${randomUUID()}.partial`);
  try {
    await pipeline(bytes, createWriteStream(partial, { flags: "wx", flush: true }));
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}
