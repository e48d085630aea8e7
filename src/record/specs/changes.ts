import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import type { FieldValue } from "../../lib/front-matter.ts";
import { oneLine, plural } from "../../lib/text.ts";
import { LABELS as ENTRY_LABELS } from "../memories/entry.ts";
import { MEMORIES } from "../memories/kinds.ts";
import { countOf, sourcesOf } from "../memories/sources.ts";
import { formatSpecFile } from "./format.ts";
import {
  type ChangeStatus,
  LABELS,
  notFound,
  PHASE_OF_KIND,
  PHASES,
  type Phase,
  pathOf,
  RELATIONS,
  type Relation,
  type SpecSummary,
  type Specs,
  storedChangeName,
  type TextSummary,
} from "./specs.ts";

/** OpenSpec heads a proposal "Proposal", "Proposal: Add a waitlist" or "Change: Add a waitlist". */
const TEMPLATE_HEADING = /^(?:proposal|change)(?:: *|$)/i;

export type Artifact = Extract<TextSummary, { type: "artifact" }>;

/** A piece of planned work. It exists as soon as any of its files does. */
export interface SpecChange {
  name: string;
  /** Of the file that holds its standing, which need not exist yet. */
  path: string;
  title: string | undefined;
  status: ChangeStatus;
  phase: Phase;
  sprintId: string | undefined;
  updated: string | undefined;
  artifacts: Artifact[];
  memoryLinks: MemoryLink[];
}

interface MemoryLink {
  memory_id: string;
  relation: Relation;
}

export function findChange(specs: Specs, given: string): SpecChange | undefined {
  const name = storedChangeName(specs, given);
  const files = specs.find(LABELS.change(name)).filter((file) => file.type !== "living" && file.change === name);
  return files.length > 0 ? changeOf(name, files) : undefined;
}

export function requireChange(specs: Specs, name: string): SpecChange {
  const change = findChange(specs, name);
  if (change) return change;
  throw notFound(`change ${quoteLine(name)}`, "list_sdd_changes names them, and save_sdd_artifact starts one.");
}

/** The most recently touched first. */
export function allChanges(specs: Specs): SpecChange[] {
  return specs.remember("changes", () => {
    const files = [...specs.find(LABELS.type("change")), ...specs.find(LABELS.type("artifact"))];
    const names = new Set(files.flatMap((file) => (file.type === "living" ? [] : file.change)));
    const changes = [...names].map((name) => requireChange(specs, name));
    return changes.sort((a, b) => (b.updated ?? "").localeCompare(a.updated ?? ""));
  });
}

/** Writes the fields that are given, and nothing if the file has them already. */
export async function editChange(
  { store, call }: ToolContext,
  draft: Draft,
  { path }: Pick<SpecChange, "path">,
  fields: Record<string, FieldValue>,
): Promise<void> {
  const file = await store.read(path);
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  if (formatSpecFile(file, given) === file) return;
  draft.write(path, formatSpecFile(file, { ...given, updated: call.cause.time }));
}

/** A link outlasts its memory in the change's file, so that restoring the memory brings it back. */
export async function withExistingMemories(context: ToolContext, links: MemoryLink[]): Promise<MemoryLink[]> {
  if (links.length === 0) return links;
  const sources = await sourcesOf(context, MEMORIES);
  return links.filter(({ memory_id: id }) => countOf(sources, ENTRY_LABELS.id(id)) > 0);
}

export function changeFields({ name, title, status, phase, sprintId, updated, artifacts }: SpecChange) {
  return {
    id: name,
    name,
    title,
    status,
    phase,
    sprint_id: sprintId,
    updated_at: updated,
    artifact_count: artifacts.length,
  };
}

export function changeLine(change: ReturnType<typeof changeFields>): string {
  const { name, title, status, phase, sprint_id: sprint, artifact_count: count } = change;
  const notes = [plural(count, "artifact"), ...(sprint ? [`sprint ${quoteLine(sprint, 60)}`] : [])];
  return `${oneLine(name)} [${status}, ${phase}]${title ? ` ${quoteLine(title, 200)}` : ""} (${notes.join(", ")})`;
}

function changeOf(name: string, files: SpecSummary[]): SpecChange {
  const own = files.find((file) => file.type === "change");
  const stageOf = ({ kind }: Artifact): number => PHASES.indexOf(PHASE_OF_KIND[kind]);
  const artifacts = files
    .filter((file) => file.type === "artifact")
    .sort((a, b) => stageOf(a) - stageOf(b) || a.id.localeCompare(b.id));
  const heading = artifacts.find(({ kind }) => kind === "proposal")?.title;
  return {
    name,
    path: own?.path ?? pathOf({ type: "change", change: name }),
    title: own?.title ?? (heading?.replace(TEMPLATE_HEADING, "") || undefined),
    status: own?.status ?? "active",
    phase: own?.phase ?? PHASE_OF_KIND[artifacts.at(-1)?.kind ?? "exploration"],
    sprintId: own?.sprintId,
    updated: files[0]?.updated,
    artifacts,
    memoryLinks: RELATIONS.flatMap((relation) => (own?.[relation] ?? []).map((id) => ({ memory_id: id, relation }))),
  };
}
