import type { Collection } from "../../core/search/collection.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import { PrecedentError } from "../../lib/errors.ts";
import { oneLine } from "../../lib/text.ts";

export const PHASES = ["explore", "propose", "spec", "design", "tasks", "apply", "verify", "archive"] as const;
export const CHANGE_STATUSES = ["active", "archived", "abandoned"] as const;
export const RELATIONS = ["produced", "informed"] as const;

export type Phase = (typeof PHASES)[number];
export type ChangeStatus = (typeof CHANGE_STATUSES)[number];
export type Relation = (typeof RELATIONS)[number];

/** Each kind of artifact, with the phase that it shows a change to have reached. */
export const PHASE_OF_KIND = {
  exploration: "explore",
  proposal: "propose",
  spec: "spec",
  design: "design",
  tasks: "tasks",
  "apply-progress": "apply",
  "verify-report": "verify",
  "archive-report": "archive",
  state: "explore",
} as const satisfies Record<string, Phase>;

export type ArtifactKind = keyof typeof PHASE_OF_KIND;
export const ARTIFACT_KINDS = Object.keys(PHASE_OF_KIND) as ArtifactKind[];

/** A `living` spec says what a capability does today. An artifact is one document of a change. */
export type TextKey =
  | { type: "living"; capability: string }
  | { type: "artifact"; change: string; kind: ArtifactKind; capability?: string };

export type SpecKey = TextKey | { type: "change"; change: string };

interface Filed {
  id: string;
  path: string;
  title?: string;
  /** ISO 8601. */
  updated?: string;
}

export interface TextDetails {
  revision: number;
  author?: string;
  /** Where the text lies in the repository. */
  source?: string;
  gitCommit?: string;
  gitRef?: string;
  mergedFrom?: string;
}

export interface ChangeDetails {
  status?: ChangeStatus;
  phase?: Phase;
  sprintId?: string;
  /** Ids of memories. */
  produced: string[];
  informed: string[];
}

export type TextSummary = TextKey & Filed & TextDetails;
export type ChangeFileSummary = { type: "change"; change: string } & Filed & ChangeDetails;
export type SpecSummary = TextSummary | ChangeFileSummary;
export type Specs = Collection<SpecSummary>;

export const LABELS = {
  type: (type: SpecKey["type"]) => `type:${type}`,
  key: (key: SpecKey) => `key:${hyphenated(pathOf(key))}`,
  change: (name: string) => `change:${hyphenated(name)}`,
  mergedFrom: (name: string) => `merged:${name}`,
};

/** `add_waitlist` and `add-waitlist` are one name. */
export function hyphenated(name: string): string {
  return name.replaceAll("_", "-");
}

/** The name under which a change is stored, or would be. Where both spellings are stored, each finds its own. */
export function storedChangeName(specs: Specs, name: string): string {
  const names = specs.find(LABELS.change(name)).flatMap((file) => (file.type === "living" ? [] : file.change));
  return storedSpelling(name, names);
}

/** The same for a text's key. */
export function storedKey(specs: Specs, key: TextKey): TextKey {
  const change = key.type === "artifact" ? storedChangeName(specs, key.change) : undefined;
  const capabilities = specs
    .find(LABELS.key(key))
    .flatMap((file) =>
      file.type === "living" || (file.type === "artifact" && file.change === change) ? (file.capability ?? []) : [],
    );
  return {
    ...key,
    ...(change && { change }),
    ...(key.capability && { capability: storedSpelling(key.capability, capabilities) }),
  };
}

function storedSpelling(name: string, stored: string[]): string {
  return stored.includes(name) ? name : (stored.sort()[0] ?? hyphenated(name));
}

/** Ids are the natural keys, so they are the same on every copy of the record and never collide. */
export function idOf(key: SpecKey): string {
  if (key.type === "living") return key.capability;
  return key.type === "change" ? key.change : [key.change, key.kind, key.capability].filter(Boolean).join("/");
}

export function pathOf(key: SpecKey): string {
  if (key.type === "living") return `specs/capabilities/${key.capability}.md`;
  if (key.type === "change") return `specs/changes/${key.change}/change.md`;
  return `specs/changes/${key.change}/${key.capability ? `specs/${key.capability}` : key.kind}.md`;
}

export function keyOf(path: string): SpecKey | undefined {
  const [, folder, ...rest] = path
    .normalize("NFC")
    .toLowerCase()
    .replace(/\.\w+$/, "")
    .split("/");
  if (folder === "capabilities") return rest.length > 0 ? { type: "living", capability: rest.join("/") } : undefined;
  const [change, name, ...capability] = rest;
  if (folder !== "changes" || !change) return undefined;
  if (capability.length > 0) {
    return name === "specs" ? { type: "artifact", change, kind: "spec", capability: capability.join("/") } : undefined;
  }
  if (name === "change") return { type: "change", change };
  const kind = ARTIFACT_KINDS.find((known) => known === name && known !== "spec");
  return kind && { type: "artifact", change, kind };
}

/** A text's name on one line, with its standing, so that a draft is not taken for the current spec. */
export function labelOf(text: TextKey & { title?: string }): string {
  const standing = text.type === "living" ? "living spec" : "artifact of a change";
  return `${oneLine(idOf(text))} [${standing}]${text.title ? ` ${quoteLine(text.title, 200)}` : ""}`;
}

export function notFound(what: string, guidance: string): PrecedentError {
  return new PrecedentError("not_found", `There is no ${what}.`, { guidance });
}
