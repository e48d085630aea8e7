// The web app imports this file, so it must need nothing of Node.

export interface ManifestFile {
  path: string;
  media_type: string;
  size_bytes: number;
  sha256: string;
  content: string;
  executable?: boolean;
}

type FileOrFolder = ManifestFile | { entries: ManifestFile[] };

export function filesOf({ components }: { components: FileOrFolder[] }): ManifestFile[] {
  return components.flatMap((component) => ("entries" in component ? component.entries : component));
}
