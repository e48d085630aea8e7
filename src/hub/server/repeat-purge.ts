import { type Fingerprint, noteFingerprint, searchFor } from "../../record/history/fingerprint.ts";
import { PURGE } from "../../record/history/operations.ts";
import { purgeRecord, redactionOf } from "../../record/history/purging.ts";
import { type Actor, SCOPES } from "../data/access.ts";
import { audit } from "../data/audit.ts";
import { HubContext } from "../data/hub-context.ts";
import { findProjects } from "../data/projects.ts";
import type { Owner } from "../data/records.ts";
import type { Team } from "../data/team.ts";
import { purgeLabel, purgeProject, searchLabels, searchProject } from "./purge-project.ts";

/**
 * Makes a purge again that a restore has undone, from its fingerprint: in the record and, for a project's, in all else
 * that the project holds. All or nothing, since the note that it was done is all that stops another try.
 */
export function repeatPurge(team: Team, recordId: string, fingerprint: Fingerprint, by?: Actor): Promise<void> {
  const { database } = team;
  return database.atomically(async () => {
    const actor = by ?? (await anyAdmin(team));
    if (!actor) return;
    const hub = new HubContext(team, { actor, operation: PURGE, transport: "hub-api" });
    if (!by) hub.cause.origin = { transport: "cli", client: "operator" };
    const [kind, id] = recordId.split(":");
    const owner = { kind, id } as Owner;
    const record = team.records.of(owner);
    const [project] = owner.kind === "project" ? await findProjects(database, undefined, owner.id) : [];
    await noteFingerprint(record.store, hub.cause, fingerprint);
    const { looking, found } = searchFor([fingerprint]);
    await record.store.rewriteHistory(looking);
    if (project) await searchProject(hub, project, looking.text, fingerprint.length);
    for (const secret of found) {
      await purgeRecord(hub.record(project, { asStored: true }), record, redactionOf(secret));
      if (project) await purgeProject(hub, project, secret);
    }
    if (project) {
      const labels = searchFor([{ ...fingerprint, ...fingerprint.lowerCase }]);
      await searchLabels(database, project.id, labels.looking.text);
      for (const label of labels.found) await purgeLabel(hub, project, label);
    }
    await audit(database, { actor: by, action: "repeat_purge", projectId: project?.id });
  });
}

/** A purge runs as a member. On the hub's own machine there is none to ask. */
async function anyAdmin({ database }: Team): Promise<Actor | undefined> {
  const member = await database.selectFrom("members").selectAll().orderBy("role").limit(1).executeTakeFirst();
  return member && { member, credential: "operator", scopes: SCOPES, readOnly: false };
}
