import { spawnSync } from "node:child_process";
import { Refusal } from "../../../lib/errors.ts";

const TIMEOUT_MS = 30_000;

/** A host passes over a setting that it does not know, so an old one would run the model unconfined and say nothing. */
export function requireVersion(executable: string, oldest: string): void {
  const { stdout } = spawnSync(executable, ["--version"], { encoding: "utf8", timeout: TIMEOUT_MS });
  const version = /\d+\.\d+\.\d+/.exec(stdout ?? "")?.[0];
  if (version && version.localeCompare(oldest, "en", { numeric: true }) >= 0) return;
  const found = version ? `is version ${version}` : "does not give its version";
  throw new Refusal("old_host", `${executable} ${found}, and the sandbox needs ${oldest} or later.`, {
    guidance: "Update it.",
  });
}
