import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { posixCommand } from "../../src/agents/hosts/shell.ts";
import { EXECUTABLE } from "./sandbox.ts";

const KINDS = { claude_code_plugin: "plugin_marketplace", theme: "theme_json" };

export function fileOf(path, content, kind = "file") {
  const sha256 = `sha256:${createHash("sha256").update(content).digest("hex")}`;
  return { kind, path, media_type: "text/plain", size_bytes: Buffer.byteLength(content), sha256, content };
}

/** A manifest as any client might write one, from contents by path. */
export function manifestOf(format, files, targets = ["claude"]) {
  return {
    schema_version: "1.1",
    format,
    targets,
    components: Object.entries(files).map(([path, content]) => fileOf(path, content, KINDS[format])),
    provenance: { source: "test" },
    security: { requires_approval: true, executable: ["hook", "claude_code_plugin"].includes(format) },
  };
}

/** The skill `notes`, as a folder. */
export function skillOf(files, targets) {
  const entries = Object.entries(files).map(([path, content]) => fileOf(`notes/${path}`, content));
  return { ...manifestOf("skill", {}, targets), components: [{ kind: "folder", path: "notes", entries }] };
}

/** Publishes as a member from `startHub`, adding the harness if it is new. */
export async function share(member, slug, manifest, version = "1.0.0", more = {}) {
  await member.attempt("create_harness", { slug, name: slug, project: "shop", ...more });
  return member.call("publish_harness_version", { harness_id: slug, version, manifest });
}

/** Runs a command on a pseudo-terminal from util-linux's `script`, and presses `key` at its question. */
export async function atTerminal(box, args, key) {
  const command = [process.execPath, EXECUTABLE, ...args];
  const line = `stty cols 200 rows 50; ${posixCommand(command)}`;
  const child = spawn("script", ["--quiet", "--return", "--command", line, "/dev/null"], {
    cwd: box.repo,
    env: box.env,
  });
  onTestFinished(() => child.kill());
  let shown = "";
  child.stdout.on("data", (chunk) => {
    const wasAsked = shown.includes("Yes");
    shown += chunk;
    if (!wasAsked && shown.includes("Yes")) child.stdin.write(key);
  });
  const [status] = await once(child, "close");
  return { status, shown };
}
