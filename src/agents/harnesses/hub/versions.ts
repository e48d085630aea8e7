import { forbidden } from "../../../hub/data/access.ts";
import type { TeamDatabase } from "../../../hub/data/database/team-database.ts";
import type { HubContext } from "../../../hub/data/hub-context.ts";
import type { HarnessTables } from "../../../hub/data/tables/harnesses.ts";
import { PrecedentError, Refusal } from "../../../lib/errors.ts";
import type { HostId } from "../../hosts/hosts.ts";
import type { Format } from "../formats.ts";
import type { Manifest } from "../manifest.ts";
import { byVersion } from "../versions.ts";
import { announceChange, awaitsAdmin, type Harness, harnessToChange } from "./harnesses.ts";

type Row = HarnessTables["harness_versions"];

export interface Summary {
  format: Format;
  targets: HostId[];
  component_count: number;
  /** Why a person must confirm it. Empty if it cannot run anything. */
  warnings: string[];
}

export interface Version extends Summary, Omit<Row, "manifest" | "summary" | "author_id" | "reviewer_id"> {
  author: string;
  reviewer: string | null;
}

/** Highest first, without their manifests. */
export async function versionsOf(database: TeamDatabase, harnesses: Harness[]): Promise<Version[]> {
  if (harnesses.length === 0) return [];
  const rows = await database
    .selectFrom("harness_versions as one")
    .innerJoin("members as author", "author.id", "author_id")
    .leftJoin("members as reviewer", "reviewer.id", "reviewer_id")
    .select(["one.id", "harness_id", "version", "status", "manifest_hash", "summary", "one.created_at", "reason"])
    .select(["author.name as author", "reviewer.name as reviewer"])
    .where(
      "harness_id",
      "in",
      harnesses.map(({ id }) => id),
    )
    .execute();
  return rows.map(({ summary, ...row }) => ({ ...row, ...(JSON.parse(summary) as Summary) })).sort(byVersion);
}

export function latestOf(versions: Version[]): Version | undefined {
  return versions.find(({ status }) => status === "published");
}

export function requireVersion({ slug }: Harness, versions: Version[], wanted = "latest"): Version {
  const found = wanted === "latest" ? latestOf(versions) : versions.find(({ version }) => version === wanted);
  if (found) return found;
  const known = versions.slice(0, 20).map(({ version, status }) => `${version} (${status})`);
  throw new PrecedentError(
    "not_found",
    `${slug} has no ${wanted === "latest" ? "published version" : `version ${wanted}`}.`,
    {
      guidance: known.length > 0 ? `It has ${known.join(", ")}.` : undefined,
    },
  );
}

export async function manifestOf(database: TeamDatabase, { id }: Version): Promise<Manifest> {
  const row = database.selectFrom("harness_versions").select("manifest").where("id", "=", id);
  return JSON.parse((await row.executeTakeFirstOrThrow()).manifest);
}

/** Approves what waits, or rejects what waits or is published. A rejection is final. */
export async function judgeVersion(
  context: HubContext,
  given: { harness_id: string; version: string; reason?: string },
  status: "published" | "rejected",
): Promise<{ status: string; assessment: string }> {
  const { database, member } = context;
  const harness = await harnessToChange(context, given.harness_id);
  if (awaitsAdmin(context, harness))
    throw forbidden("Only an admin may approve, reject or withdraw a version of a harness for the whole hub.");
  const version = requireVersion(harness, await versionsOf(database, [harness]), given.version);
  const name = `${harness.slug} ${version.version}`;
  if (version.status === status || version.status === "rejected")
    throw new Refusal("not_proposed", `${name} is already ${version.status}.`);
  const verdict = { status, reviewer_id: member.id, reason: given.reason ?? null };
  await database.updateTable("harness_versions").set(verdict).where("id", "=", version.id).execute();
  context.target = name;
  await announceChange(context, harness);
  return { status, assessment: `${status === "published" ? "Published" : "Rejected"} ${name}.` };
}
