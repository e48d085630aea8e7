/** A command that a hub answers. It names this one, since the reader's machine may be signed in to others. */
export function hubCommand(...words: (string | false | undefined)[]): string {
  return ["precedent", ...words, `--server ${location.origin}`].filter(Boolean).join(" ");
}

/** The project is always named, since the checkout may be linked to another, on this hub or elsewhere. */
export function agentCommands(name: string, projectId: string | undefined): { login: string; start: string } {
  const as = `--as ${handleOf(name)}`;
  return {
    login: hubCommand("agent login", as),
    start: hubCommand("agent", as, projectId && `--project ${projectId}`),
  };
}

/** Safe in an address and on a command line, whatever the name. */
export function handleOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["agent"];
  return words.join("-").slice(0, 64);
}
