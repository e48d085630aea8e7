import { statSync } from "node:fs";
import type { Home } from "../../../core/projects/home.ts";
import type { HubClientContext } from "../../../core/tools/hub-client-tool.ts";
import { hasCode, PrecedentError } from "../../../lib/errors.ts";
import { ConfigText } from "../../hosts/config/config-text.ts";
import { json } from "../../hosts/config/json.ts";
import { FilePlan } from "../../hosts/file-plan.ts";
import { digestOf } from "../manifest.ts";
import { type Installation, Installations } from "./installations.ts";
import { isInForce } from "./settings.ts";

export interface Status extends Pick<Installation, "harness_id" | "slug" | "version" | "target" | "scope" | "root"> {
  /** `gone` from the hub, or out of the member's view; `unknown` if the hub could not say. */
  standing: "current" | "outdated" | "withdrawn" | "gone" | "unknown";
  latest: string | null;
  /** The files that were edited or deleted here. */
  changed: string[];
}

/** The user's own, and this project's. */
export function installedHere({ home, root }: HubClientContext): Installation[] {
  return new Installations(home).all().filter((one) => one.scope === "user" || one.root === root);
}

export async function statusOf(context: HubClientContext): Promise<{ harnesses: Status[]; warnings: string[] }> {
  const harnesses: Status[] = [];
  const warnings: string[] = [];
  for (const installation of installedHere(context)) {
    const { harness_id, slug, version, target, scope, root } = installation;
    const changed = changedFiles(context.home, installation);
    const status: Status = {
      harness_id,
      slug,
      version,
      target,
      scope,
      root,
      standing: "unknown",
      latest: null,
      changed,
    };
    harnesses.push(status);
    // A hub that failed once is not waited for again.
    if (warnings.length > 0) continue;
    try {
      const found = await context.callHub("get_harness_version", { harness_id, version });
      status.latest = typeof found.latest === "string" ? found.latest : null;
      status.standing = found.status === "rejected" ? "withdrawn" : found.latest === version ? "current" : "outdated";
    } catch (error) {
      if (!(error instanceof PrecedentError)) throw error;
      if (hasCode(error, "not_found")) status.standing = "gone";
      else warnings.push(`Newer versions were not looked for. ${error.message}`);
    }
  }
  return { harnesses, warnings };
}

function changedFiles(home: Home, { boundary, files, settings }: Installation): string[] {
  const disk = new FilePlan(home.path, boundary);
  const runs = (file: string): boolean => process.platform === "win32" || (statSync(file).mode & 0o100) !== 0;
  const edited = files.filter(
    ({ file, sha256, executable }) =>
      disk.peek(file, (text) => digestOf(text) === sha256 && (!executable || runs(file))) !== true,
  );
  const unset = settings.filter(
    (setting) => !disk.peek(setting.file, (text) => isInForce(new ConfigText(json, text), setting)),
  );
  return [...new Set([...edited, ...unset].map(({ file }) => file))];
}
