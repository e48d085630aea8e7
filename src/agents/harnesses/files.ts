import type { Component, Manifest, ManifestFile } from "./manifest.ts";

export function filesOf({ components }: Pick<Manifest, "components">): ManifestFile[] {
  return components.flatMap<ManifestFile>((component) => (component.kind === "folder" ? component.entries : component));
}

/** Below the host's folder for the format. Hosts read a skill only as `<name>/SKILL.md`, so a lone file gets a folder. */
export function installedPath({ format, components }: Manifest, file: ManifestFile): string {
  const needsFolder = format === "skill" && components.includes(file as Component) && !file.path.endsWith("/SKILL.md");
  return needsFolder ? `${file.path.slice(0, -".md".length)}/SKILL.md` : file.path;
}
