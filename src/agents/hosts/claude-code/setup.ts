import { join } from "node:path";
import { withoutBom } from "../../../lib/text-file.ts";
import { separateInstructions } from "../../../record/context/agents-file.ts";
import { ConfigText, type KeyPath } from "../config/config-text.ts";
import { json } from "../config/json.ts";
import type { FilePlan } from "../file-plan.ts";
import { HOOK_COMMAND } from "../hook-command.ts";
import type { HookPlace, HostSetup, Obstacle, Places, ServerPlace, SetupContext } from "../host-setup.ts";
import { listEntry } from "../managed-entry.ts";
import { withFrontMatter } from "../prompts.ts";
import { flagsOf, SERVER_NAME, serverIn } from "../server-entry.ts";
import { strictJsonObstacles } from "../strict-json.ts";
import { claudeHooks } from "./hooks.ts";

export const setup: HostSetup = {
  dialect: {
    mention: (skill) => `/${skill}`,
    delegate: "Start a role with the Agent tool, giving its name as the subagent type, and wait for its report.",
    roleExtension: "md",
    role: ({ name, description, readOnly, body }) =>
      withFrontMatter(
        { name, description, model: "inherit", ...(readOnly && { disallowedTools: "Edit, Write, NotebookEdit" }) },
        body,
      ),
  },
  needsRepository: true,
  places,
  obstacles,
  // It reads AGENTS.md only where there is no CLAUDE.md, or that imports it.
  agentsFileAdvice: (repo) =>
    separateInstructions(repo, "CLAUDE.md")?.includes("@AGENTS.md") === false
      ? "Add the line @AGENTS.md to CLAUDE.md, or Claude Code will not read AGENTS.md."
      : undefined,
};

/** Without this, the model sees only the names of our tools. */
export const CLAUDE_SERVER_DEFAULTS = { alwaysLoad: true };

export function claudeHookPlace(file: string, platform: NodeJS.Platform): Omit<HookPlace, "preferred" | "shared"> {
  return {
    file,
    syntax: json,
    events: claudeHooks.events,
    // On Windows the shell may be Git Bash or PowerShell. With `args` there is none.
    command: platform === "win32" ? HOOK_COMMAND.windowsProgram : HOOK_COMMAND.posix,
  };
}

/** Holds the servers of the user's scope, and those of each repository's local scope. */
export function userStateFile({ userHome, env }: SetupContext): string {
  return join(env.CLAUDE_CONFIG_DIR || userHome, ".claude.json");
}

function places(context: SetupContext): Places {
  const { userHome, env, platform, checkout } = context;
  const folder = env.CLAUDE_CONFIG_DIR || join(userHome, ".claude");
  const everywhere = { folder, skills: join(folder, "skills") };
  if (!checkout) return { ...everywhere, servers: [], hooks: [], approvals: [] };

  const projectFile = join(checkout.root, ".mcp.json");
  // A tracked file must not hold this machine's paths.
  const inProject = !checkout.tracks(projectFile);
  const server = { syntax: json, shared: false, defaults: CLAUDE_SERVER_DEFAULTS };
  const servers: ServerPlace[] = [
    { ...server, file: projectFile, servers: ["mcpServers"], preferred: inProject },
    {
      ...server,
      file: userStateFile(context),
      servers: ["projects", platform === "win32" ? checkout.root.replaceAll("\\", "/") : checkout.root, "mcpServers"],
      // Only the local scope reaches linked worktrees, those that are added later too.
      preferred: true,
      isCopy: inProject,
    },
  ];

  const localFile = join(checkout.root, ".claude", "settings.local.json");
  const isLocal = !checkout.tracks(localFile);
  const local = { ...claudeHookPlace(localFile, platform), preferred: isLocal, shared: false };
  const user = { ...claudeHookPlace(join(folder, "settings.json"), platform), preferred: !isLocal, shared: true };
  const settings = isLocal ? local : user;
  return {
    ...everywhere,
    servers,
    hooks: [local, user],
    approvals: [
      {
        ...listEntry(settings, "tool permission", ["permissions", "allow"], `mcp__${SERVER_NAME}`),
        preferred: true,
        shared: !isLocal,
      },
      {
        ...listEntry(settings, "server approval", ["enabledMcpjsonServers"], SERVER_NAME),
        // Never for all repositories, nor for a tracked file: that would approve whatever a commit puts under our name.
        preferred: inProject && isLocal,
        shared: !isLocal,
      },
    ],
  };
}

function obstacles(context: SetupContext, plan: FilePlan): Obstacle[] {
  const { servers, hooks } = places(context);
  const read = (file: string) => plan.peek(file, (text) => new ConfigText(json, text));
  const found = [...servers, ...hooks].flatMap(({ file }) =>
    strictJsonObstacles("Claude Code", file, withoutBom(read(file)?.text ?? "")),
  );
  // The repository's shared settings rank between the local ones and the user's.
  const shared = context.checkout ? [join(context.checkout.root, ".claude", "settings.json")] : [];
  const settings = hooks.map(({ file }) => file).toSpliced(1, 0, ...shared);
  const names = (file: string, path: KeyPath) => [read(file)?.get(path)].flat().includes(SERVER_NAME);
  const lists = (key: string) => settings.find((file) => names(file, [key]));
  const sets = (key: string) => {
    const deciding = settings.find((file) => read(file)?.get([key]) !== undefined);
    return deciding && read(deciding)?.get([key]) === true ? deciding : undefined;
  };

  const [, localScope] = servers;
  if (localScope && names(localScope.file, [...localScope.servers.slice(0, -1), "disabledMcpServers"])) {
    found.push({ problem: "The server is switched off in Claude Code.", fix: "Open /mcp in it and enable precedent." });
  }

  const [inProject, inLocalScope] = servers.map((place) => {
    const config = read(place.file);
    return config && serverIn(config, place);
  });
  if (inProject && inLocalScope && !flagsOf(inProject).every((flag) => flagsOf(inLocalScope).includes(flag))) {
    found.push({
      problem: "The flags that .mcp.json gives the server have no effect.",
      fix: `Claude Code starts the one in ${localScope?.file}: give them there.`,
    });
  }
  if (inProject && !inLocalScope) {
    if (context.checkout?.hasWorktrees) {
      found.push({
        problem: "The server in .mcp.json does not reach other worktrees.",
        fix: "Run `precedent setup claude`.",
      });
    }
    const refusal = lists("disabledMcpjsonServers");
    if (refusal) {
      found.push({
        problem: "Claude Code has been told not to start the server.",
        fix: `Take "${SERVER_NAME}" out of disabledMcpjsonServers in ${refusal}.`,
      });
    } else if (!lists("enabledMcpjsonServers") && !sets("enableAllProjectMcpServers")) {
      found.push({
        problem: "The server in .mcp.json is not approved.",
        fix: "Approve it when Claude Code asks, or run `precedent setup claude`.",
      });
    }
  }
  const silenced = sets("disableAllHooks");
  if (silenced) found.push({ problem: "Claude Code runs no hooks.", fix: `Take disableAllHooks out of ${silenced}.` });
  return found;
}
