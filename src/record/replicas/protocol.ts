import * as v from "valibot";
import { FINGERPRINT } from "../history/fingerprint.ts";
import { GIT_COPY } from "./git-copy/protocol.ts";
import { SENT_REPLY } from "./hub-calls.ts";

export { PULL } from "../history/operations.ts";

export const MAX_REQUEST_BYTES = 64 * 1024 * 1024;
/** Each offline write with an `operation_id` is one, and a replica with more could never sync again. */
const MAX_UNCONFIRMED_WRITES = 100_000;
const MAX_PURGES = 10_000;
/** A backup that is more changes of one document behind than this shares no known text with it: they may conflict. */
export const MAX_PAST = 2000;

/** The records that the hub shares with a project, nearest first. */
export const SHARED_SCOPES = ["client", "hub"] as const;
export type SharedScope = (typeof SHARED_SCOPES)[number];

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const key = v.pipe(v.string(), v.regex(/^[ -~]{1,128}$/));
const maybeText = v.optional(v.string());

/** How far a replica has read a record. `mark` tells that entry from another that a restored hub gave its place. */
const CURSOR = v.object({
  record: v.string(),
  epoch: v.string(),
  position: count,
  version: count,
  mark: v.string(),
  /** When it was read, by the hub's clock. It matters only among entries that have no mark. */
  time: v.string(),
});

/** The marks of the texts that a document descends from, oldest first. The last stands for the text itself. */
const PAST = v.pipe(v.array(key), v.maxLength(MAX_PAST));

/** A purge of one record, as the hub sealed it. */
const PURGE = v.object({ ...FINGERPRINT.entries, record: v.optional(key), seal: v.optional(key) });

/** The highest task key that the project's board has given out. */
const LAST_TASK = v.object({ prefix: v.pipe(v.string(), v.regex(/^[A-Z\d]{1,20}$/)), number: count });

/** A missing `base` or `text` is a document that is not there. */
const CHANGE = v.object({
  path: v.string(),
  base: maybeText,
  text: maybeText,
  /** A command made it, so it may delete a document or take it back to an earlier text. */
  explicit: v.optional(v.boolean()),
  /** The name that the document had. */
  from: maybeText,
  past: v.optional(PAST),
});

const SENT_PUSH = v.object({ key, changes: v.array(CHANGE) });

/** A write that got no answer and was then made offline. With `named`, the key is the caller's `operation_id`. */
const UNCONFIRMED_WRITE = v.object({ key, named: v.boolean() });

const CALL = v.object({
  key,
  name: v.string(),
  input: v.record(v.string(), v.unknown()),
  baseCommit: v.optional(v.pipe(v.string(), v.regex(/^[0-9a-f]{40,64}$/))),
});

export const REQUEST = v.object({
  cursors: v.object({
    project: v.optional(CURSOR),
    /** Where the project's record stood when the replica took some of it, but not all. */
    ahead: v.optional(CURSOR),
    client: v.optional(CURSOR),
    hub: v.optional(CURSOR),
  }),
  /** The sender has the project's record from git, and wants only what the hub shares with it. */
  sharedOnly: v.optional(v.boolean()),
  lastTask: v.optional(LAST_TASK),
  push: v.optional(SENT_PUSH),
  doubts: v.optional(v.pipe(v.array(UNCONFIRMED_WRITE), v.maxLength(MAX_UNCONFIRMED_WRITES))),
  call: v.optional(CALL),
  /** The answer to `diverged`: what the replica last had from the hub, where the hub now has something else. */
  recovery: v.optional(
    v.object({
      epoch: v.string(),
      changes: v.array(CHANGE),
      purges: v.optional(v.pipe(v.array(PURGE), v.maxLength(MAX_PURGES))),
    }),
  ),
});

/** A decision or question under another number, or a document under another name. */
const MOVE = v.object({
  number: v.optional(v.object({ kind: v.picklist(["D", "Q"]), from: count, to: count })),
  path: v.optional(v.object({ from: v.string(), to: v.string() })),
});

const PUSH_RESULT = v.object({
  moves: v.array(MOVE),
  /** A replica undoes what is `forbidden`, and holds on to the rest until it is mended. */
  refused: v.array(v.object({ path: v.string(), code: v.string(), reason: v.string() })),
  notices: v.array(v.string()),
});

/** What one commit brought into being. */
const ADDITIONS = v.object({ paths: v.array(v.string()), questions: v.array(count) });

const FEED = v.object({
  cursor: CURSOR,
  /** `past` has only the marks that are new since the cursor. */
  documents: v.array(v.object({ path: v.string(), text: maybeText, past: v.optional(PAST) })),
  /** These are all the documents that there are. */
  whole: v.boolean(),
  purges: v.array(PURGE),
});

export const ANSWER = v.object({
  isAgent: v.boolean(),
  client: maybeText,
  copy: v.optional(GIT_COPY),
  lastTask: v.optional(LAST_TASK),
  outcome: v.optional(PUSH_RESULT),
  /** The unconfirmed writes that had happened after all, by key. The others never will. */
  happened: v.array(v.object({ key, additions: ADDITIONS })),
  reply: v.optional(SENT_REPLY),
  sides: v.object({ client: v.optional(FEED), hub: v.optional(FEED) }),
  feed: v.optional(FEED),
  /** In place of the feed, when the hub's history is no longer the one that the cursor is from. */
  diverged: v.optional(
    v.object({ epoch: v.string(), hashes: v.array(v.tuple([v.string(), v.string()])), purges: v.array(PURGE) }),
  ),
});

export type Cursor = v.InferOutput<typeof CURSOR>;
export type PushedChange = v.InferOutput<typeof CHANGE>;
export type Purge = v.InferOutput<typeof PURGE>;
export type LastTask = v.InferOutput<typeof LAST_TASK>;
export type Push = v.InferOutput<typeof SENT_PUSH>;
export type UnconfirmedWrite = v.InferOutput<typeof UNCONFIRMED_WRITE>;
export type Call = v.InferOutput<typeof CALL>;
export type SyncRequest = v.InferOutput<typeof REQUEST>;
export type Move = v.InferOutput<typeof MOVE>;
export type PushResult = v.InferOutput<typeof PUSH_RESULT>;
export type Refused = PushResult["refused"][number];
export type Additions = v.InferOutput<typeof ADDITIONS>;
export type Feed = v.InferOutput<typeof FEED>;
export type Answer = v.InferOutput<typeof ANSWER>;

export function pulledAgain(path: string): string {
  return `${path} was missing or older here, and was pulled again. \`precedent restore\` is what reverts a file.`;
}
