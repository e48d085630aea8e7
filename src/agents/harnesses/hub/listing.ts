import { quoteLine } from "../../../core/tools/quote.ts";
import type { HubContext } from "../../../hub/data/hub-context.ts";
import type { HostId } from "../../hosts/hosts.ts";
import { findHarnesses, type Harness } from "./harnesses.ts";
import { latestOf, type Version, versionsOf } from "./versions.ts";

export interface Listed extends Harness {
  latest_version: Version | null;
  /** The versions that wait for a person. */
  proposed: Version[];
  /** The highest that was rejected or withdrawn. */
  rejected_version: string | null;
}

/** With a target, the latest version is the latest for that host. */
export async function listHarnesses(context: HubContext, target: HostId | undefined): Promise<Listed[]> {
  const harnesses = await findHarnesses(context);
  const versions = new Map<string, Version[]>(harnesses.map(({ id }) => [id, []]));
  for (const version of await versionsOf(context.database, harnesses))
    if (!target || version.targets.includes(target)) versions.get(version.harness_id)?.push(version);
  return harnesses.flatMap((harness) => {
    const own = versions.get(harness.id) ?? [];
    const proposed = own.filter(({ status }) => status === "proposed");
    const rejected_version = own.find(({ status }) => status === "rejected")?.version ?? null;
    return target && own.length === 0
      ? []
      : { ...harness, latest_version: latestOf(own) ?? null, proposed, rejected_version };
  });
}

export function harnessLine(
  { slug, name, description }: Pick<Harness, "slug" | "name" | "description">,
  latest: Pick<Version, "version" | "format" | "targets" | "warnings"> | null,
): string {
  const facts = latest
    ? `${latest.version} [${latest.format} for ${latest.targets.join(", ")}${latest.warnings.length > 0 ? "; executable" : ""}]`
    : "[nothing published]";
  return `- ${slug} ${facts} ${quoteLine([name, description].filter(Boolean).join(": "), 200)}`;
}
