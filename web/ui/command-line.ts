/** A command that a hub answers. It names this one, since the reader's machine may be signed in to others. */
export function hubCommand(...words: (string | false | undefined)[]): string {
  return ["precedent", ...words, `--server ${location.origin}`].filter(Boolean).join(" ");
}
