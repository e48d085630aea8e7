import { oneLine, plural, withInvisiblesSpelt } from "../../../lib/text.ts";
import { filesOf } from "../files.ts";
import type { Download, Installed, InstallPlan } from "./install-plan.ts";

export function planText(plan: InstallPlan): string {
  const { slug, version, installed_version: installed, format, diff, settings, removed, warnings } = plan;
  const line = (action: string, file: string, more = ""): string =>
    `  ${action.padEnd(10)}${oneLine(file)}${more}${action !== "skip" && plan.local_changes.includes(file) ? " (has your changes)" : ""}`;
  return [
    `${slug} ${version} (${format})${installed ? `, over ${installed}` : ""}`,
    ...diff.map(({ action, destination }) => line(action, destination)),
    ...settings.map(({ action, destination, name }) => line(action, destination, `: ${name}`)),
    ...removed.map((file) => line("remove", file)),
    ...warnings.map((warning) => `Warning: ${oneLine(warning)}`),
  ].join("\n");
}

/** Every line of what can run, for the person who is asked. */
export function riskyFilesText({ manifest, risks }: Download): string {
  return filesOf(manifest)
    .filter((file) => risks.some(({ path }) => path === file.path))
    .map(({ path, content }) => `${path}\n${withInvisiblesSpelt(content).trimEnd().replace(/^/gm, "  │ ")}`)
    .join("\n\n");
}

export function installedText({ written, warnings }: Installed): string {
  return [
    written.length > 0 ? `Installed. ${plural(written.length, "file")} changed:` : "Installed. No file had to change.",
    ...written.map((file) => `  ${oneLine(file)}`),
    ...warnings.map((warning) => oneLine(warning)),
  ].join("\n");
}
