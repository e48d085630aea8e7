/** `precedent ui` serves the app for one checkout, with no hub behind it. */
export const IS_LOCAL = globalThis.document?.documentElement.dataset.servedBy === "checkout";

/** What answers the app's calls, to open a sentence. */
export const SERVER_NAME = IS_LOCAL ? "Precedent" : "The hub";

const KEY = "precedent-key";

/** Its link ends in the key that calls need beside the cookie. This takes that out of the address. */
export function keepLocalKey(): void {
  const key = IS_LOCAL && /^#key=(.+)/.exec(location.hash)?.[1];
  if (!key) return;
  localStorage.setItem(KEY, key);
  history.replaceState(null, "", location.pathname);
}

export function withLocalKey(init?: RequestInit): RequestInit | undefined {
  return IS_LOCAL ? { ...init, headers: { ...init?.headers, [KEY]: localStorage.getItem(KEY) ?? "" } } : init;
}
