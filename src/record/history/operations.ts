/** Names a point in history, and changes nothing. */
export const SNAPSHOT = "snapshot";
/** Takes over another tool's record. It moves the documents without deciding anything, so it is nobody's last change. */
export const TAKE_OVER = "take_over";
/** Rewrites history in place, so its entry lists no changes. */
export const PURGE = "purge";
/** A replica takes in all that it has missed as one commit, whoever made the changes. */
export const PULL = "pull";
/** The hub takes in all that a replica has changed as one commit. */
export const PUSH = "push";
/** The operations by which an undo can reach a record. */
export const REVERSING = ["undo", "restore", PULL, PUSH];
