import { homedir } from "node:os";
import { isDeepStrictEqual } from "node:util";
import * as v from "valibot";
import { parseInput, text } from "../../../core/tools/arguments.ts";
import type { HubClientContext } from "../../../core/tools/hub-client-tool.ts";
import { hasCode, messageOf, PrecedentError, Refusal } from "../../../lib/errors.ts";
import type { HostId } from "../../hosts/hosts.ts";
import { setupContextAt } from "../../hosts/setup-context.ts";
import { SLUG, VERSION } from "../arguments.ts";
import type { InstallScope } from "../formats.ts";
import { hashOf, parseManifest } from "../manifest.ts";
import { risksOf, warningOf } from "../risks.ts";
import type { Download, Installed, InstallPlan } from "./install-plan.ts";
import { type InstallGoal, InstallTransaction } from "./install-transaction.ts";
import { Installations } from "./installations.ts";
import { layoutOf } from "./layout.ts";
import { planText, riskyFilesText } from "./text.ts";

export interface Request {
  harness_id: string;
  version?: string;
  target_tool: HostId;
  target_scope: InstallScope;
}

export interface Consent {
  manifest_hash: string;
  warning_acknowledged?: boolean;
  overwrite_confirmed?: boolean;
}

const SENT_VERSION = v.object({
  harness: v.object({ id: text(100), slug: SLUG }),
  version: VERSION,
  status: v.picklist(["proposed", "published", "rejected"]),
  manifest_hash: v.string(),
  manifest: v.unknown(),
});

/** The hub is trusted no further than its reply can be checked. */
export async function download(context: HubClientContext, request: Request): Promise<Download> {
  const { harness_id, version: asked, target_tool: target, target_scope: scope } = request;
  const sent = await context.callHub("get_harness_version", { harness_id, version: asked, include_manifest: true });
  const { harness, version, status, ...rest } = parseInput(SENT_VERSION, sent);
  if (status !== "published")
    throw new Refusal("not_published", `${harness.slug} ${version} is ${status}, so it cannot be installed.`);
  const manifest = parseManifest(rest.manifest);
  const hash = hashOf(manifest);
  if (hash !== rest.manifest_hash)
    throw unapplied("hash_mismatch", "The manifest is not the one that was published.", hash);
  const risks = risksOf(manifest);
  const root = scope === "user" ? homedir() : context.root;
  const wanted = {
    harness_id: harness.id,
    slug: harness.slug,
    version,
    executable: risks.length > 0,
    target,
    scope,
    root,
  };
  return {
    wanted,
    manifest,
    hash,
    risks,
    layout: await layoutOf(manifest, wanted, setupContextAt(context.home, undefined)),
  };
}

export function planInstall({ home }: HubClientContext, fetched: Download): InstallPlan {
  return planOf(fetched, new InstallTransaction(home, fetched.wanted, fetched.layout));
}

export async function applyInstall(context: HubClientContext, fetched: Download, consent: Consent): Promise<Installed> {
  const { wanted, layout, hash } = fetched;
  if (consent.manifest_hash !== hash)
    throw unapplied("hash_mismatch", "This is not the manifest that was planned.", hash, "Plan again.");
  const planned = new InstallTransaction(context.home, wanted, layout);
  const plan = planOf(fetched, planned);
  await requireAgreement(context, fetched, plan, consent, planned.overwrites);

  try {
    const { written, copies } = await new Installations(context.home).exclusively(() => {
      // A person may have taken minutes to answer.
      const transaction = new InstallTransaction(context.home, wanted, layout);
      if (!isDeepStrictEqual(planOf(fetched, transaction), plan))
        throw unapplied("overwrite_not_confirmed", "The files changed meanwhile.", hash, "Plan again.");
      return transaction.apply();
    });
    const { approval_id, warnings } = await report(context, wanted, "installed");
    return {
      approval_id,
      manifest_hash: hash,
      result_status: "installed",
      written,
      skipped: plan.diff.filter(({ action }) => action === "skip").map(({ destination }) => destination),
      warnings: [...planned.notes, ...copies.map((copy) => `What was replaced is kept in ${copy}.`), ...warnings],
    };
  } catch (error) {
    if (!hasCode(error, "failed")) throw error;
    const { approval_id } = await report(context, wanted, "failed");
    const fields = { ...failureFields("failed", messageOf(error), hash), approval_id };
    throw new PrecedentError("failed", messageOf(error), { fields, cause: error });
  }
}

/** What happened here stands, whether or not the hub hears of it. */
export async function report(
  context: HubClientContext,
  { harness_id, version, target, scope }: InstallGoal,
  status: "installed" | "failed" | "uninstalled",
): Promise<Pick<Installed, "approval_id" | "warnings">> {
  try {
    const input = { harness_id, version, target_tool: target, target_scope: scope, result_status: status };
    return { approval_id: String((await context.callHub("record_harness_install", input)).approval_id), warnings: [] };
  } catch (error) {
    if (!(error instanceof PrecedentError)) throw error;
    return { approval_id: null, warnings: [`The hub has no note of this. ${error.message}`] };
  }
}

function planOf({ wanted, manifest, hash, risks }: Download, transaction: InstallTransaction): InstallPlan {
  const { installed, diff, settings, removed, losses, notes } = transaction;
  // What runs today may be a guard, so replacing it is as weighty as installing it.
  const replaces =
    installed?.executable && risks.length === 0 ? [`It replaces ${installed.version}, which is executable.`] : [];
  return {
    harness_id: wanted.harness_id,
    slug: wanted.slug,
    version: wanted.version,
    installed_version: installed?.version ?? null,
    manifest_hash: hash,
    format: manifest.format,
    requires_acknowledgement: risks.length + replaces.length > 0,
    warnings: [...risks.map(warningOf), ...replaces, ...notes],
    diff,
    settings,
    removed,
    local_changes: [...losses.keys()],
  };
}

/** A person's yes also confirms the overwrites, which they were shown. */
async function requireAgreement(
  context: HubClientContext,
  fetched: Download,
  plan: InstallPlan,
  consent: Consent,
  overwrites: boolean,
): Promise<void> {
  const { slug, version, target, scope } = fetched.wanted;
  const refusal = (status: Unapplied, reason: string, guidance?: string) =>
    unapplied(status, reason, fetched.hash, guidance);
  const needsPerson = plan.requires_acknowledgement;
  if (!needsPerson && (!overwrites || consent.overwrite_confirmed)) return;
  const command = `precedent harness install ${plan.harness_id} ${version} --target ${target} --scope ${scope}`;
  const byPerson = `A person must confirm it in a terminal, with \`${command}\`.`;
  if (needsPerson && !consent.warning_acknowledged)
    throw refusal("declined", "Its warnings were not acknowledged.", byPerson);

  const details = [riskyFilesText(fetched), planText(plan)].filter(Boolean).join("\n\n");
  const answer = await context.askPerson(
    `Install ${slug} ${version}${needsPerson ? ", which can run code as you" : ""}?`,
    details,
  );
  if (answer === false) throw refusal("declined", "You declined.");
  if (answer) return;
  if (needsPerson) throw refusal("declined", `${slug} can run code, and there is no person here to ask.`, byPerson);
  const files = plan.diff.filter(({ action }) => action === "overwrite").map(({ destination }) => destination);
  const named = [...new Set([...files, ...plan.local_changes])].join(", ");
  throw refusal(
    "overwrite_not_confirmed",
    `It would overwrite ${named}.`,
    "Pass overwrite_confirmed (--overwrite-confirmed) to agree.",
  );
}

type Unapplied = "hash_mismatch" | "declined" | "overwrite_not_confirmed";

function unapplied(status: Unapplied, reason: string, hash: string, guidance?: string): Refusal {
  return new Refusal(status, `${reason} Nothing was written.`, {
    guidance,
    fields: failureFields(status, reason, hash),
  });
}

function failureFields(status: Unapplied | "failed", reason: string, hash: string): Record<string, unknown> {
  return { approval_id: null, manifest_hash: hash, result_status: status, written: [], skipped: [], errors: [reason] };
}
