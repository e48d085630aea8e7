import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import { ownGit } from "../../lib/git.ts";
import { type WebAddress, webAddressOf } from "./address.ts";
import type { ForgeFlags } from "./flags.ts";
import { FORGE_KINDS, type Forge, type ForgeKind, type ForgeRepository } from "./forge.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";

const FORGES = {
  github: { open: github, publicHost: "github.com", hostVariable: "GH_HOST" },
  gitlab: { open: gitlab, publicHost: "gitlab.com", hostVariable: "GITLAB_HOST" },
};

/** No part is `..`, or a placeholder that the programs would fill in. */
const REPOSITORY_PATH = /^\w[\w.-]*(?:\/(?!\.+(?:\/|$))[\w.-]+)+$/;

export function forgeFor(repository: ForgeRepository): Forge {
  return FORGES[repository.kind].open(repository);
}

/** The repository that a clone's remotes lead to. `from` has the default branch, and `pushTo` the agents' branches. */
export async function repositoryOf(
  cwd: string,
  flags: ForgeFlags,
  from?: string,
  pushTo = from,
): Promise<ForgeRepository> {
  const address = flags.forge_url ? webAddressOf(flags.forge_url) : await remoteAddress(cwd, from);
  if (!address) {
    const what = flags.forge_url ? quoteLine(flags.forge_url, 200) : "This folder's remote";
    throw new Refusal("no_forge", `${what} is not the address of a repository on GitHub or GitLab.`, {
      guidance: "Give one, as in --forge-url https://github.com/acme/app.",
    });
  }
  const fork = pushTo === from ? undefined : (await remoteAddress(cwd, pushTo))?.path;
  return { ...repositoryAt(address, flags.forge), fork: fork === address.path ? undefined : fork };
}

export function repositoryAt({ origin, path }: WebAddress, given: ForgeKind | undefined): ForgeRepository {
  const { hostname } = new URL(origin);
  const kind = given ?? usualKindAt(origin) ?? FORGE_KINDS.find((one) => hostname.split(/[.-]/).includes(one));
  if (!kind) {
    throw new Refusal("no_forge", `Its name does not say whether ${hostname} is GitHub or GitLab.`, {
      guidance: "Pass --forge github or --forge gitlab.",
    });
  }
  if (!REPOSITORY_PATH.test(path)) throw new Refusal("no_forge", `${quoteLine(path, 200)} is no repository's path.`);
  return { kind, origin, path };
}

/** For a public forge, and for the host that the user has pointed its program at. */
export function usualKindAt(origin: string): ForgeKind | undefined {
  const { host } = new URL(origin);
  return FORGE_KINDS.find((kind) => {
    const { publicHost, hostVariable } = FORGES[kind];
    return host === publicHost || host === process.env[hostVariable]?.replace(/^https?:\/\/|\/$/g, "").toLowerCase();
  });
}

/** By default of `origin`, or of the only remote. */
export async function remoteAddress(cwd: string, remote?: string): Promise<WebAddress | undefined> {
  const ask = (...args: string[]): Promise<string> => ownGit(cwd, args).catch(() => "");
  const remotes = remote ? [remote] : (await ask("remote")).split("\n");
  const name = remotes.length === 1 ? remotes[0] : "origin";
  // `insteadOf` may lead to a mirror, or may be what makes an address of a short name.
  return (
    webAddressOf(await ask("config", `remote.${name}.url`)) ?? webAddressOf(await ask("remote", "get-url", `${name}`))
  );
}
