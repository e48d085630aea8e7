/** A drive, a share, or where people keep checkouts. Any other leading slash means the top of the repository. */
const ON_A_MACHINE =
  /^(?:[A-Za-z]:[/\\]|~[/\\]|\\\\|file:\/|\/(?:home|Users|root|tmp|mnt|Volumes|private|workspaces?)\/[^*])/;

export const NOT_RELATIVE = "must be given from the top of the repository, with no leading slash, as in src/api/**";

export function splitEntry(entry: string): { negation: string; path: string } {
  const bare = entry.trim().replace(/^[`"']|[`"']$/g, "");
  return bare.startsWith("!") ? { negation: "!", path: bare.slice(1) } : { negation: "", path: bare };
}

/** Such an entry would match no file in anyone's checkout. */
export function isMachinePath(entry: string): boolean {
  return ON_A_MACHINE.test(splitEntry(entry).path);
}
