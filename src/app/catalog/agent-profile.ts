import { type FoundConfig, findAgentsConfig } from "../../core/projects/find-agents-config.ts";
import type { Home } from "../../core/projects/home.ts";
import type { Located } from "../../core/projects/resolve.ts";
import { quoteLine } from "../../core/tools/quote.ts";
import type { Tool } from "../../core/tools/tool.ts";
import { Refusal, UsageError } from "../../lib/errors.ts";
import { workingFolderAt } from "../../lib/git-checkout.ts";
import type { LocalSession } from "../../record/session/local-session.ts";

type Filter = (tool: Tool) => boolean;

/** Which tools a server lists: those of the `named` profile of `.precedent/agents.yaml`, else of its folder's. */
export async function listingFilter(session: LocalSession, named: string | undefined): Promise<Filter> {
  const found = await findAgentsConfig(session.home, workingFolderAt(session.cwd));
  if (!found && named)
    throw new UsageError(`--agent-profile needs a .precedent/agents.yaml, and ${session.cwd} has none.`);
  if (!found) return () => true;
  // Where no project is found, each call says so.
  const located = await session.locate({}).catch(() => undefined);
  return filterOf(found, named ?? profileOf(found, located));
}

/** A call may name another folder or project than the server's own, and is then held to that one's profile too. */
export async function admit(home: Home, tool: Tool, located: Located): Promise<void> {
  const { checkout, project } = located;
  const configs = checkout
    ? [located.routing]
    : await Promise.all(project.repos.map((repo) => findAgentsConfig(home, workingFolderAt(repo))));
  for (const found of configs) {
    const profile = found && profileOf(found, located);
    if (!found || filterOf(found, profile)(tool)) continue;
    throw new Refusal(
      "not_in_profile",
      `The profile ${quoteLine(profile ?? "", 100)} in this project's .precedent/agents.yaml lacks ${capabilityOf(tool)}.`,
    );
  }
}

function profileOf({ config, route }: FoundConfig, located: Located | undefined): string | undefined {
  const routes = config.routes.filter(({ id }) => id === located?.project.id);
  const own = routes.length > 1 ? routes.find((one) => one === route()) : undefined;
  return (own ?? routes[0])?.profile ?? config.defaultProfile;
}

function filterOf({ config }: FoundConfig, profile: string | undefined): Filter {
  const capabilities = profile === undefined ? undefined : config.capabilitiesOf(profile);
  return (tool) => capabilities?.has(capabilityOf(tool)) ?? true;
}

function capabilityOf({ permission, effect }: Tool): string {
  return `${permission.split(":")[0]}.${effect === "read" ? "read" : "write"}`;
}
