import { existsSync } from "node:fs";
import { lastingPathOf } from "../../core/projects/create.ts";
import type { Home } from "../../core/projects/home.ts";
import { VERSION } from "../../core/projects/installation.ts";
import { listProjects } from "../../core/projects/registry.ts";
import { plural } from "../../lib/text.ts";
import { isNauroUsedElsewhere } from "../../record/importers/nauro/locate.ts";
import { type FileChange, FilePlan, type Skipped } from "./file-plan.ts";
import type { ConfigurableHost } from "./host.ts";
import type { SetupContext } from "./host-setup.ts";
import { checkLauncher, isShortLived } from "./launcher.ts";
import { nauroSummaryEntry, nauroWiringIn, planNauroRemoval } from "./nauro.ts";
import { setupContextAt } from "./setup-context.ts";
import { hasServer, planUnwiring, planWiring, type WiringOptions } from "./wiring.ts";

export interface SetupReport {
  changes: FileChange[];
  skipped: Skipped[];
  /** What a person should still do, or know. */
  next: string[];
}

export interface SetupScope {
  home: Home;
  hosts: ConfigurableHost[];
  /** With none, only what serves every repository is touched. */
  repos: string[];
  dryRun?: boolean;
}

export interface SetupOptions extends WiringOptions {
  replaceNauro: boolean;
}

export function setUp(scope: SetupScope, options: SetupOptions): SetupReport {
  const { launcher } = setupContextAt(scope.home, undefined);
  checkLauncher(launcher, VERSION);
  const report = inEachRepository(scope, (plan, context) => {
    const root = context.checkout?.root;
    if (options.replaceNauro) {
      const keepShared = isNauroUsedElsewhere(scope.repos);
      for (const host of scope.hosts) planNauroRemoval(plan, host, context, { keepShared });
      if (root) plan.add(nauroSummaryEntry(root));
    }
    for (const host of scope.hosts) planWiring(plan, host, context, options);
    return scope.hosts
      .flatMap((host) => host.obstacles(context, plan))
      .filter(({ canWait }) => !canWait || plan.changes.length > 0)
      .map(({ problem, fix }) => `${problem} ${fix}`);
  });
  if (!options.replaceNauro && isNauroWired(scope)) {
    report.next.push(
      "Nauro is wired too, so tools and hooks come twice. `precedent setup all --replace-nauro` takes it out.",
    );
  }
  if (isShortLived(launcher)) {
    report.next.push(
      "Precedent runs from a cache that may be cleared. Install it with `npm install -g`, then run setup again.",
    );
  }
  return report;
}

interface TakeDownOptions {
  /** The hosts that are not being unwired. One of them may read the same skills. */
  staying?: ConfigurableHost[];
  /** Adds to each repository's plan. */
  more?: (plan: FilePlan) => void;
}

export function takeDown(scope: SetupScope, { staying = [], more }: TakeDownOptions): SetupReport {
  const others = registeredRepos(scope.home).filter((repo) => !scope.repos.map(lastingPathOf).includes(repo));
  const keepShared = others.length > 0;
  const report = inEachRepository(scope, (plan, context) => {
    const skillsOf = (host: ConfigurableHost): string => host.places(context).skills;
    const inUse = staying.filter((host) => hasServer(plan, host, context)).map(skillsOf);
    for (const host of scope.hosts)
      planUnwiring(plan, host, context, { keepShared, keepSkills: inUse.includes(skillsOf(host)) });
    more?.(plan);
    return [];
  });
  if (keepShared) {
    const needed = plural(others.length, "other repository", "other repositories");
    report.next.push(
      `What is in your home folder stays, for ${needed}. \`precedent setup all --remove --everywhere\` unwires them all.`,
    );
  }
  return report;
}

export function isNauroWired(scope: SetupScope): boolean {
  return contextsOf(scope).some((context) => {
    const plan = new FilePlan(scope.home.path, context.checkout?.root);
    const found = scope.hosts.flatMap((host) => nauroWiringIn(plan, host, context));
    return found.some(({ shared }) => !shared || !isNauroUsedElsewhere(scope.repos));
  });
}

export function registeredRepos(home: Home): string[] {
  return listProjects(home).flatMap(({ repos }) => repos.filter((repo) => existsSync(repo)));
}

function contextsOf({ home, repos }: SetupScope): SetupContext[] {
  return repos.length > 0 ? repos.map((repo) => setupContextAt(home, repo)) : [setupContextAt(home, undefined)];
}

function inEachRepository(scope: SetupScope, work: (plan: FilePlan, context: SetupContext) => string[]): SetupReport {
  const reports = contextsOf(scope).map((context) => {
    const plan = new FilePlan(scope.home.path, context.checkout?.root);
    const next = work(plan, context);
    if (!scope.dryRun) plan.apply();
    return { changes: plan.changes, skipped: plan.skipped, next };
  });
  const distinct = <Item>(items: Item[]) => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
  return {
    changes: distinct(reports.flatMap(({ changes }) => changes)),
    skipped: distinct(reports.flatMap(({ skipped }) => skipped)),
    next: distinct(reports.flatMap(({ next }) => next)),
  };
}
