import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as v from "valibot";
import type { Host } from "../../../agents/hosts/host.ts";
import { HOST_IDS, HOSTS, loadSetups } from "../../../agents/hosts/hosts.ts";
import { hostsHere } from "../../../agents/hosts/installed.ts";
import { registeredRepos, type SetupScope, setUp, takeDown } from "../../../agents/hosts/setup.ts";
import { listProjects } from "../../../core/projects/registry.ts";
import { findClaim, projectNamed } from "../../../core/projects/resolve.ts";
import { flag } from "../../../core/tools/arguments.ts";
import { PrecedentError, UsageError } from "../../../lib/errors.ts";
import { findGitCheckout } from "../../../lib/git-checkout.ts";
import type { LocalSession, Place } from "../../../record/session/local-session.ts";
import { defineCommand } from "../command.ts";
import { RESTART, SETUP_FLAGS, setupOptions, setupResult } from "../setup-common.ts";
import { canAsk } from "../terminal.ts";

const namesOf = ({ id, nauroName }: Host): string[] => (nauroName ? [id, nauroName] : [id]);

export default defineCommand({
  description:
    "Wire the MCP server, hooks and skills into your agents, or take them out. Alone on a terminal, it asks.",
  input: v.object({
    hosts: v.optional(v.array(v.picklist([...HOSTS.flatMap(namesOf), "all"])), []),
    ...SETUP_FLAGS,
    remove: flag("Take out what was added"),
    everywhere: flag("Do it for every repository that has a project on this machine"),
  }),
  positional: ["hosts"],
  examples: ["", "all --dry-run", "claude --with-skills --with-subagents", "codex --remove"],
  async run(input, session) {
    const { home, cwd } = session;
    const { hosts: named, remove, dry_run: dryRun } = input;
    if (named.length === 0 && (remove || !canAsk()))
      throw new UsageError(`Name a host: ${HOST_IDS.join(", ")} or all. For any other, run \`precedent setup other\`.`);
    const known = await loadSetups();
    const all = !named.includes("all") ? [] : remove ? known : await hostsHere(home);
    const hosts = known.filter(
      (host) => all.some(({ id }) => id === host.id) || namesOf(host).some((name) => named.includes(name)),
    );
    const repos = input.everywhere ? registeredRepos(home) : reposAt(session, input as Place);
    const given: SetupScope = { home, hosts, repos, dryRun };
    if (remove) {
      // The project may have been forgotten while its wiring was left.
      const root = findGitCheckout(cwd)?.root;
      const scope = repos.length === 0 && root ? { ...given, repos: [root] } : given;
      return setupResult(takeDown(scope, { staying: known.filter((host) => !hosts.includes(host)) }), cwd, dryRun);
    }
    if (repos.length === 0 && (named.length === 0 || hosts.some(({ needsRepository }) => needsRepository))) {
      throw new PrecedentError("no_project", `No project is set up for ${cwd}.`, {
        guidance: "Run `precedent adopt` in the repository. It starts the project and wires the hosts.",
      });
    }
    const [scope, options] =
      named.length > 0
        ? [given, setupOptions(input)]
        : await (await import("../setup-wizard.ts")).askAboutSetup(given, setupOptions(input), cwd);
    const report = setUp(scope, options);
    if (report.changes.length > 0) report.next.unshift(RESTART);
    return setupResult(report, cwd, dryRun);
  },
});

/** This repository, or all those of the project that was named. */
function reposAt({ home, cwd }: LocalSession, place: Place): string[] {
  const projects = listProjects(home);
  const named = place.project ?? place.project_id;
  if (named) return projectNamed(projects, String(named)).repos.filter((repo) => existsSync(repo));
  const claim = findClaim(home, projects, resolve(cwd, String(place.cwd ?? "")));
  return claim ? [claim.checkout.root] : [];
}
