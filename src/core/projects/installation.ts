import { join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** A file or folder under assets/, which lies beside the bundle's folder. */
export function assetPath(...segments: string[]): string {
  return join(import.meta.dirname, "..", "assets", ...segments);
}

/** The script that is the `precedent` command. */
export function executablePath(): string {
  return join(import.meta.dirname, "precedent.cjs");
}

/** A file or folder of the built web app. */
export function webPath(...segments: string[]): string {
  return join(import.meta.dirname, "web", ...segments);
}
