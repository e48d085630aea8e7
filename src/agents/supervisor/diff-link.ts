/** A forge's page that compares two refs, or nothing if the remote is not at one. Credentials are left out. */
export function diffLink(remoteUrl: string, base: string, branch: string): string | undefined {
  const url = remoteUrl.replace(/^([\w.-]+@[\w.-]+):\/?/, "ssh://$1/");
  if (!/^(?:https?|ssh|git):\/\//.test(url) || !URL.canParse(url)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(url);
  const site = protocol.startsWith("http")
    ? `${protocol}//${host}`
    : `https://${hostname.replace(/^(?:alt)?ssh\./, "")}`;
  const repository = site + pathname.replace(/(?:\.git)?\/?$/, "");
  const [from, to] = [base, branch].map((ref) => ref.split("/").map(encodeURIComponent).join("/"));
  if (hostname.endsWith("dev.azure.com"))
    return protocol === "https:"
      ? `${repository}/branchCompare?baseVersion=GB${from}&targetVersion=GB${to}`
      : undefined;
  if (hostname.endsWith("bitbucket.org")) return `${repository}/branches/compare/${to}%0D${from}`;
  // GitHub, Gitea and Forgejo share this form.
  return `${repository}${hostname.includes("gitlab") ? "/-" : ""}/compare/${from}...${to}`;
}
