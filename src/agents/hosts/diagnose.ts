import type { Home } from "../../core/projects/home.ts";
import { plural } from "../../lib/text.ts";
import type { Finding } from "../../record/context/examine.ts";
import { FilePlan } from "./file-plan.ts";
import { type HostWiring, inspect, setupAgain } from "./inspect.ts";
import { hostsHere } from "./installed.ts";
import { takeLastFailure } from "./last-hook-failure.ts";
import { setupContextAt } from "./setup-context.ts";

export async function wiringAt(home: Home, repo: string | undefined): Promise<HostWiring[]> {
  const context = setupContextAt(home, repo);
  const plan = new FilePlan(home.path, context.checkout?.root);
  return (await hostsHere(home)).map((host) => inspect(plan, host, context));
}

export function wiringLines({ host, server, hooks, skills, roles, obstacles }: HostWiring): string[] {
  const counts = Object.entries({ hook: hooks.length, skill: skills, role: roles }).filter(([, count]) => count > 0);
  const parts = [...(server ? ["MCP server"] : []), ...counts.map(([noun, count]) => plural(count, noun))];
  if (!server) parts.unshift(`not wired (precedent setup ${host.id})`);
  return [parts.join(", "), ...obstacles.map(({ problem, fix }) => `${problem} ${fix}`)].map(
    (line, index) => (index === 0 ? `${host.title}:` : "").padEnd(13) + line,
  );
}

/** For `status --json`, under the keys that Nauro has where it has one. */
export function wiringFields(wirings: HostWiring[]) {
  const byHost = <Value>(read: (wiring: HostWiring) => Value) =>
    Object.fromEntries(wirings.map((one) => [one.host.nauroName ?? one.host.id, read(one)]));
  const hooks = byHost(({ hooks }) => hooks.map(({ hook }) => hook));
  return {
    mcp: byHost(({ server }) => server?.file ?? null),
    hooks,
    codex_hooks: hooks.codex,
    skills: byHost(({ skills }) => skills),
    workflow_agents: byHost(({ roles }) => roles),
    host_problems: byHost(({ obstacles }) => obstacles),
  };
}

export interface Diagnosis {
  findings: Finding[];
  /** What was tried and worked. */
  passed: string[];
}

/** Reads each host's wiring, then starts the server and runs the hooks exactly as they are written there. */
export async function diagnoseHosts(home: Home, repo: string | undefined, cwd: string): Promise<Diagnosis> {
  const { probeHook, probeServer } = await import("./probe.ts");
  const earlier = takeLastFailure(home);
  const findings: Finding[] = earlier
    ? [{ code: "hook_gave_up", path: "hooks", message: `One gave up earlier: ${earlier}` }]
    : [];
  const passed: string[] = [];
  for (const { host, server, hooks, obstacles } of await wiringAt(home, repo)) {
    const report = (code: string, message: string) => findings.push({ code, path: host.title, message });
    for (const { problem, fix } of obstacles) report("host_obstacle", `${problem} ${fix}`);

    const worked: string[] = [];
    if (server?.isOurWork) {
      const failure = await probeServer(server, repo ?? cwd);
      if (failure)
        report("server_failed", `The server in ${server.file} does not answer (${failure}). ${setupAgain(host)}`);
      else worked.push("the server answers");
      if ((server.env?.PRECEDENT_HOME ?? "") !== (setupContextAt(home, undefined).launcher.home ?? "")) {
        report("other_home", `The server in ${server.file} uses another home than ${home.path}. ${setupAgain(host)}`);
      }
    }
    const probed = hooks
      .filter(({ isOurWork }) => isOurWork)
      .map((handler) => ({ ...handler, failure: probeHook(handler, repo ?? cwd) }));
    for (const failure of new Set(probed.flatMap(({ failure }) => failure ?? []))) {
      const names = probed.filter((one) => one.failure === failure).map(({ hook }) => hook);
      report("hook_failed", `The hook fails on ${names.join(", ")}: ${failure}`);
    }
    const running = probed.filter(({ failure }) => !failure).length;
    if (running > 0) worked.push(plural(running, "hook runs", "hooks run"));
    if (worked.length > 0) passed.push(`${host.title}: ${worked.join(" and ")}.`);
  }
  // The probes' own failures have just been reported.
  takeLastFailure(home);
  return { findings, passed };
}
