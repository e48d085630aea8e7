import { slugOf } from "../../../lib/markdown.ts";
import { CAPABILITY_DEPTH, isName } from "../../specs/arguments.ts";
import { ARTIFACT_KINDS, type TextKey } from "../../specs/specs.ts";

export interface Placed {
  source: string;
  /** Absent for a file that has no place in the record. */
  key: TextKey | undefined;
  isArchived: boolean;
}

const IN_CHANGE = /^changes\/(archive\/[^/]+|(?!archive\/)[^/]+)\/(.+)$/;
/** OpenSpec dates a change when it archives it, unless its author has done so. */
const ARCHIVE_AND_DATE = /^(?:archive\/)?(?:\d{4}-\d\d-\d\d-(?=.))?/;

/** What each file of an `openspec` folder is. A change loses its date, and namesakes are numbered. */
export function placeFiles(sources: string[]): Placed[] {
  const partsOf = (source: string): string[] => IN_CHANGE.exec(source.toLowerCase())?.slice(1) ?? [];
  // The oldest keeps the bare name, so that a later namesake does not take over what was imported under it.
  const folders = [...new Set(sources.flatMap((source) => partsOf(source)[0] ?? []))].sort(
    (a, b) => Number(b.startsWith("archive/")) - Number(a.startsWith("archive/")) || a.localeCompare(b),
  );
  const names = new Map<string, string>();
  const uses = new Map<string, number>();
  for (const folder of folders) {
    const bare = nameOf(folder.replace(ARCHIVE_AND_DATE, ""));
    const count = (uses.get(bare) ?? 0) + 1;
    uses.set(bare, count);
    names.set(folder, count > 1 ? `${bare}-${count}` : bare);
  }

  return sources.map((source) => {
    const [folder, inside = ""] = partsOf(source);
    const change = folder && names.get(folder);
    const key = folder ? artifactOf(change ?? "", inside) : livingOf(source.toLowerCase());
    return { source, key, isArchived: folder?.startsWith("archive/") ?? false };
  });
}

function livingOf(path: string): TextKey | undefined {
  const capability = capabilityOf(path);
  return capability ? { type: "living", capability } : undefined;
}

function artifactOf(change: string, path: string): TextKey | undefined {
  if (!isName(change)) return undefined;
  const capability = path === "spec.md" ? change : capabilityOf(path);
  if (capability) return { type: "artifact", change, kind: "spec", capability };
  const kind = path === "state.yaml" ? "state" : ARTIFACT_KINDS.find((known) => path === `${known}.md`);
  return kind && { type: "artifact", change, kind };
}

function capabilityOf(path: string): string | undefined {
  const capability = /^specs\/(.+)\/spec\.md$/.exec(path)?.[1]?.split("/").map(nameOf).join("/");
  return capability && isName(capability, CAPABILITY_DEPTH) ? capability : undefined;
}

function nameOf(folder: string): string {
  const name = folder.normalize("NFC");
  return isName(name) ? name : slugOf(name);
}
