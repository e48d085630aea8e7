import { randomUUID } from "node:crypto";
import { logsIn } from "../../core/projects/pointer.ts";
import { maskSecrets } from "../../core/store/secrets.ts";
import type { Draft, Store } from "../../core/store/store.ts";
import { Refusal } from "../../lib/errors.ts";
import { oneLine, plural, someOf } from "../../lib/text.ts";
import { MAX_FILE_BYTES } from "../../lib/text-file.ts";
import { purgesOf, searchFor } from "../../record/history/fingerprint.ts";
import { redactionOf } from "../../record/history/purging.ts";
import type { CopiedFile, GitCopy, Refresh, Refreshed } from "../../record/replicas/git-copy/protocol.ts";
import { commitText } from "../../record/replicas/git-copy/text.ts";
import { isPortable } from "../../record/replicas/paths.ts";
import { authorize, forbidden, opens } from "../data/access.ts";
import { audit } from "../data/audit.ts";
import { chunksOf } from "../data/database/chunks.ts";
import type { TeamDatabase } from "../data/database/team-database.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { HubProject } from "../data/projects.ts";

export const REFRESH_COPY = "refresh_copy";
const MAX_EARLIER_COMMITS = 200;

/** Moves the hub's copy of a project's decisions to a later commit of its default branch, all at once or not at all. */
export async function refreshCopy(
  context: HubContext,
  project: HubProject,
  { source: given, expected, ground, digest, files: sent }: Refresh,
  address: string,
): Promise<Refreshed> {
  const { database, actor, cause } = context;
  const record = context.record(project, { asStored: true });
  // The hub cannot see the repository, so it takes a member's word, and never that of an agent whom these rules bind.
  authorize(actor, { effect: "write", permission: "record:write", peopleOnly: true });
  if (!opens(actor, "manage") && (ground === "replace" || (await record.needsApproval())))
    throw forbidden(
      "A model may be holding this token, and this needs one that opens `manage`. Run `precedent auth login`.",
    );
  const source = { ...given, logs: logsIn(given, "The pointer") };
  const screened = sent && (await screen(record.store, sent));

  return record.transact(async (draft): Promise<Refreshed> => {
    const row = await database
      .selectFrom("git_copies")
      .selectAll()
      .where("project_id", "=", project.id)
      .executeTakeFirst();
    const old: GitCopy | undefined = row && JSON.parse(row.copy);
    const earlier = row?.earlier_commits.split(" ").filter(Boolean) ?? [];
    if (Boolean(old) !== Boolean(expected) || old?.commit !== expected?.commit)
      return { outcome: "overtaken", copy: old, notices: [] };
    if (ground === "tip" && (earlier.includes(source.commit ?? "") || source.committed_at < (old?.committed_at ?? 0)))
      return { outcome: "earlier", copy: old, notices: [] };
    if (digest !== row?.digest && !screened) return { outcome: "needs_files", copy: old, notices: [] };

    if (screened) {
      const mayRemove = old?.in_repo === true || ground === "replace";
      if (source.in_repo) await copyRecord(record.store, draft, screened.files, mayRemove);
      await copyLogs(database, project.id, screened.files);
    }
    const hasJumped = (old?.has_jumped ?? false) || ground !== "descends";
    const copy: GitCopy = { ...source, copied_at: cause.time, has_jumped: hasJumped };
    const values = {
      copy: JSON.stringify(copy),
      earlier_commits: [old?.commit ?? [], earlier].flat().slice(0, MAX_EARLIER_COMMITS).join(" "),
      digest,
      stamp: screened || !row ? randomUUID() : row.stamp,
    };
    await database
      .insertInto("git_copies")
      .values({ project_id: project.id, ...values })
      .onConflict((conflict) => conflict.column("project_id").doUpdateSet(values))
      .execute();
    draft.summary = commitText(source);
    await audit(database, { actor, address, action: cause.operation, projectId: project.id, target: draft.summary });
    await context.publish({ type: "project.changed", scope: "every", projectId: project.id });
    if (screened && draft.writes.size === 0) {
      const data = { record: "project", operation: cause.operation, folders: ["decisions"] };
      await context.publish({ type: "record.changed", scope: "record", projectId: project.id, data });
    }
    return { outcome: "copied", copy, notices: screened?.notices ?? [] };
  });
}

/** Git still has what looks like a secret, or was purged here, and nobody is there to correct it. */
async function screen(store: Store, sent: CopiedFile[]): Promise<{ files: CopiedFile[]; notices: string[] }> {
  const isText = ({ kind, path, text }: CopiedFile): boolean =>
    (kind !== "record" || isPortable(path)) &&
    text.isWellFormed() &&
    !text.includes("\0") &&
    Buffer.byteLength(text) <= MAX_FILE_BYTES;
  const { looking, found } = searchFor(await purgesOf(store));
  for (const { text } of sent) looking.text(text);
  const redactions = Array.from(found, redactionOf);
  const [files, masked, skipped]: [CopiedFile[], string[], string[]] = [[], [], []];
  for (const file of sent) {
    if (!isText(file)) {
      skipped.push(oneLine(file.path, 200));
      continue;
    }
    const text = maskSecrets(redactions.reduce((left, { text: clean }) => clean(left), file.text)).text;
    const path = redactions.reduce((left, { path: clean }) => clean(left), file.path);
    if (text !== file.text) masked.push(oneLine(path, 200));
    files.push({ ...file, path, text });
  }
  const notices = [
    ...(masked.length > 0
      ? [`What may be a secret is masked on the hub, and still in git: ${someOf(masked, 5)}.`]
      : []),
    ...(skipped.length > 0 ? [`Left out, as too large or not UTF-8 text: ${someOf(skipped, 5)}.`] : []),
  ];
  return { files, notices };
}

async function copyRecord(store: Store, draft: Draft, files: CopiedFile[], mayRemove: boolean): Promise<void> {
  for (const { kind, path, text } of files) if (kind === "record") draft.write(path, text);
  const gone = (await store.list()).filter((path) => !draft.writes.has(path));
  if (gone.length > 0 && !mayRemove) {
    const named = someOf(
      gone.map((path) => oneLine(path, 200)),
      5,
    );
    throw new Refusal(
      "hub_has_more",
      `The hub's record has ${plural(gone.length, "file")} that the default branch lacks: ${named}. ` +
        "Merge them into .precedent/record first, or leave them to the hub's history with `precedent sync --replace-copy`.",
    );
  }
  for (const path of gone) draft.remove(path);
}

/** An ADR that a shallow clone brings keeps its place in the order of arrival, or else comes last. */
async function copyLogs(database: TeamDatabase, projectId: string, files: CopiedFile[]): Promise<void> {
  const old = await database
    .deleteFrom("copied_files")
    .where("project_id", "=", projectId)
    .returning(["path", "arrival"])
    .execute();
  const arrivals = new Map(old.map(({ path, arrival }) => [path, arrival]));
  const last = old.reduce((highest, { arrival }) => Math.max(highest, arrival), 0) + 1;
  const rows = files.flatMap(({ kind, path, text, arrival = arrivals.get(path) ?? last }) =>
    kind === "record" ? [] : { project_id: projectId, path, kind, text, arrival },
  );
  for (const some of chunksOf(rows))
    await database
      .insertInto("copied_files")
      .values(some)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}
