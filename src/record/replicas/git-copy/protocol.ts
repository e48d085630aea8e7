import * as v from "valibot";

const MAX_FILES = 200_000;

const name = v.pipe(v.string(), v.regex(/^[^\p{Cc}]{1,1024}$/u));
const LOG = v.object({
  path: name,
  offset: v.optional(v.number()),
  package: v.optional(name),
  imported: v.optional(v.array(name)),
});

/** Which commit a hub's copy is of, and where that commit keeps its decisions. */
const SOURCE = v.object({
  /** `owner/name`, which is the same whichever way a clone reaches it. Absent if it has no remote. */
  repository: v.optional(name),
  branch: name,
  /** Absent until the branch has one. */
  commit: v.optional(v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/))),
  /** In seconds. */
  committed_at: v.pipe(v.number(), v.safeInteger()),
  /** The whole record is in the repository. */
  in_repo: v.boolean(),
  logs: v.pipe(v.array(LOG), v.maxLength(1000)),
  /** The branch's own pointer does not say so yet: these two are from the checkout that was linked. */
  is_pending: v.boolean(),
});

export const GIT_COPY = v.object({
  ...SOURCE.entries,
  copied_at: v.string(),
  /** It has once moved to a commit not known to descend from the last, so a descendant may be one that was dropped. */
  has_jumped: v.boolean(),
});

/** `record` has a path within the record, and the others one from the project's folder. */
const FILE = v.object({
  kind: v.picklist(["record", "adr", "triggers"]),
  path: name,
  text: v.string(),
  /** The order in which ADRs reached the branch. A shallow clone cannot tell. */
  arrival: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(1e9))),
});

export const REFRESH = v.object({
  source: SOURCE,
  /** The copy that the sender compared its commit with. Nothing is taken if another has come since. */
  expected: v.optional(v.object({ commit: SOURCE.entries.commit })),
  /** Its commit descends from the copy's, or is the remote's tip now, or a person wants it whatever it is. */
  ground: v.picklist(["descends", "tip", "replace"]),
  digest: name,
  /** Sent only once the hub has asked, since most commits change no decision. */
  files: v.optional(v.pipe(v.array(FILE), v.maxLength(MAX_FILES))),
});

export const REFRESHED = v.object({
  outcome: v.picklist(["copied", "needs_files", "overtaken", "earlier"]),
  copy: v.optional(GIT_COPY),
  notices: v.array(v.string()),
});

export type CopySource = v.InferOutput<typeof SOURCE>;
export type GitCopy = v.InferOutput<typeof GIT_COPY>;
export type CopiedFile = v.InferOutput<typeof FILE>;
export type Refresh = v.InferOutput<typeof REFRESH>;
export type Refreshed = v.InferOutput<typeof REFRESHED>;
