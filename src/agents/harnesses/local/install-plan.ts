import type { Format } from "../formats.ts";
import type { Manifest } from "../manifest.ts";
import type { Risk } from "../risks.ts";
import type { FileDiff, InstallGoal, SettingDiff } from "./install-transaction.ts";
import type { Layout } from "./layout.ts";

/** A version, fetched and checked, and where it would go. */
export interface Download {
  wanted: InstallGoal;
  manifest: Manifest;
  hash: string;
  risks: Risk[];
  layout: Layout;
}

export interface InstallPlan {
  harness_id: string;
  slug: string;
  version: string;
  installed_version: string | null;
  manifest_hash: string;
  format: Format;
  /** A person must confirm it at the terminal. */
  requires_acknowledgement: boolean;
  warnings: string[];
  diff: FileDiff[];
  settings: SettingDiff[];
  removed: string[];
  /** The files where something of the person's own would be replaced. */
  local_changes: string[];
}

export interface Installed {
  approval_id: string | null;
  manifest_hash: string;
  result_status: "installed";
  written: string[];
  skipped: string[];
  warnings: string[];
}
