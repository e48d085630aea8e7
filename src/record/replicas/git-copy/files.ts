import { logsIn, POINTER, RECORD_IN_REPO } from "../../../core/projects/pointer.ts";
import type { Git } from "../../../lib/git.ts";
import { shortHash } from "../../../lib/hash.ts";
import { parseJsonObject } from "../../../lib/text-file.ts";
import { arrivalOrderIn } from "../../logs/follow/arrival-order.ts";
import { blobsAt, filesAt } from "../../logs/follow/at-commit.ts";
import { isPortable } from "../paths.ts";
import type { CopiedFile, CopySource } from "./protocol.ts";

export type Layout = Pick<CopySource, "in_repo" | "logs">;

/** Where a commit's own pointer says that the project's decisions are. Nothing if it does not name the project. */
export function layoutAt(git: Git, commit: string, projectId: string): Layout | undefined {
  const text = git.attempt(["cat-file", "blob", `${commit}:./${POINTER}`]);
  const name = `${POINTER} in ${commit.slice(0, 7)}`;
  const fields = text === undefined ? undefined : parseJsonObject(text, name);
  return fields?.id === projectId ? { in_repo: fields.mode === "repo", logs: logsIn(fields, name) } : undefined;
}

/** What the hub copies of a commit. `digest` tells whether it has that already, before any file is read. */
export function filesToCopy(git: Git, root: string, source: CopySource): { digest: string; read(): CopiedFile[] } {
  const { commit, in_repo: isInRepo, logs } = source;
  const inRecord = (commit && isInRepo ? filesAt(git, commit, [RECORD_IN_REPO]) : [])
    .map(({ id, file }) => ({ kind: "record" as const, path: file.slice(RECORD_IN_REPO.length + 1), id }))
    .filter(({ path }) => isPortable(path));
  const inLogs = (commit && logs.length > 0 ? blobsAt(git, commit, logs, false) : []).flatMap(({ kind, path, id }) =>
    kind === "own" ? [] : { kind, path, id },
  );
  const blobs = [...inRecord, ...inLogs];
  const read = (): CopiedFile[] => {
    const contents = git.blobs(blobs.map(({ id }) => id));
    const adrs = inLogs.flatMap(({ kind, path }) => (kind === "adr" ? path : []));
    const hasHistory = adrs.length > 0 && git.attempt(["rev-parse", "--is-shallow-repository"]) === "false";
    const folders = logs.map(({ path }) => path);
    const order = hasHistory ? arrivalOrderIn(root, folders, commit)(adrs) : undefined;
    return blobs.map(({ kind, path }, at) => ({ kind, path, text: String(contents[at]), arrival: order?.get(path) }));
  };
  return { digest: shortHash(JSON.stringify([isInRepo, logs, blobs])), read };
}
