/** A command that a hub answers. It names this one, since the reader's machine may be signed in to others. */
export function hubCommand(...words: (string | false | undefined)[]): string {
  return ["precedent", ...words, `--server ${location.origin}`].filter(Boolean).join(" ");
}

/**
 * `as` is a login's name or, where that is unknown, the agent's email. The project is always named, since the checkout
 * may be linked to another, on this hub or elsewhere.
 */
export function startCommand(as: string, projectId: string | undefined): string {
  const word = /^[\p{L}\p{N}@._+-]+$/u.test(as) ? as : `'${as.replaceAll("'", "'\\''")}'`;
  return hubCommand("agent", `--as ${word}`, projectId && `--project ${projectId}`);
}

/** Safe in an address and on a command line, whatever the name. */
export function handleOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["agent"];
  return words.join("-").slice(0, 64);
}
