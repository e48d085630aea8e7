/** Where a repository's pages are. */
export interface WebAddress {
  origin: string;
  /** Without slashes around it. */
  path: string;
}

/** Of a remote's URL, or nothing for a folder. Credentials are left out. */
export function webAddressOf(remoteUrl: string): WebAddress | undefined {
  // Without a user or a dot, the word before the colon is a drive or a short name for `insteadOf`.
  const url = remoteUrl.replace(/^([\w.-]+@[\w.-]+|[\w-]+(?:\.[\w-]+)+):\/?/, "ssh://$1/");
  if (!/^(?:https?|ssh|git):\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const { protocol, origin, hostname, pathname } = new URL(url);
  const host = hostname.replace(/^(?:alt)?ssh\.|^www\.(?=git(?:hub|lab)\.com$)/, "");
  return {
    // The public forges have one address, to which they redirect all others.
    origin: protocol.startsWith("http") && !/^git(?:hub|lab)\.com$/.test(host) ? origin : `https://${host}`,
    path: pathname.replace(/(?:\.git)?\/?$/, "").slice(1),
  };
}

/** The repository and number in the address of an issue, with whatever a browser adds to it. */
export function issueAt(url: string): (WebAddress & { number: number }) | undefined {
  const address = webAddressOf(url);
  const [, path, number] = /^(.+?)(?:\/-)?\/(?:issues|work_items)\/(\d{1,10})$/.exec(address?.path ?? "") ?? [];
  return address && path ? { origin: address.origin, path, number: Number(number) } : undefined;
}
