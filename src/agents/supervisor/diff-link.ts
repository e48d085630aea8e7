import { webAddressOf } from "../forges/address.ts";

/** A forge's page that compares two refs, or nothing if the remote is not at one. Credentials are left out. */
export function diffLink(remoteUrl: string, base: string, branch: string): string | undefined {
  const address = webAddressOf(remoteUrl);
  if (!address) return undefined;
  const [repository, { hostname }] = [`${address.origin}/${address.path}`, new URL(address.origin)];
  const [from, to] = [base, branch].map((ref) => ref.split("/").map(encodeURIComponent).join("/"));
  if (hostname.endsWith("dev.azure.com"))
    return remoteUrl.startsWith("https:")
      ? `${repository}/branchCompare?baseVersion=GB${from}&targetVersion=GB${to}`
      : undefined;
  if (hostname.endsWith("bitbucket.org")) return `${repository}/branches/compare/${to}%0D${from}`;
  // GitHub, Gitea and Forgejo share this form.
  return `${repository}${hostname.includes("gitlab") ? "/-" : ""}/compare/${from}...${to}`;
}
