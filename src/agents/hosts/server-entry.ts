import { Refusal } from "../../lib/errors.ts";
import { type ConfigText, isTable } from "./config/config-text.ts";
import type { ServerPlace } from "./host-setup.ts";
import type { Launcher } from "./launcher.ts";
import { configEntry, type ManagedEntry } from "./managed-entry.ts";

export const SERVER_NAME = "precedent";

export interface ServerCommand {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** Our server's command as the file has it. An entry that starts it through some other program is not ours to edit. */
export function serverIn(config: ConfigText, place: ServerPlace): ServerCommand | undefined {
  let server = config.get([...place.servers, SERVER_NAME]);
  if (place.commandAsList && isTable(server) && Array.isArray(server.command))
    server = { command: server.command[0], args: server.command.slice(1), env: server.environment };
  if (!isTable(server) || typeof server.command !== "string" || !Array.isArray(server.args)) return undefined;
  const program = [server.command, ...server.args][server.args.indexOf("serve")];
  const isOurs = server.args.indexOf("serve") <= 1 && /(^|[\\/])precedent(\.cjs|\.cmd)?$/.test(program);
  return isOurs ? (server as unknown as ServerCommand) : undefined;
}

export function flagsOf({ args }: ServerCommand): string[] {
  return args.slice(args.indexOf("serve") + 1);
}

export function serverEntry(place: ServerPlace, { command, home }: Launcher): ManagedEntry {
  const path = [...place.servers, SERVER_NAME];
  const variables = place.commandAsList ? "environment" : "env";
  const entry = configEntry(place, "MCP server", {
    add(config) {
      const existing = serverIn(config, place);
      if (!existing && config.get(path) !== undefined) {
        throw new Refusal("foreign_server", `Its "${SERVER_NAME}" server was set up by hand, so it stays as it is.`);
      }
      const flags = existing ? flagsOf(existing) : [];
      if (place.flags && !flags.includes(place.flags[0] as string)) flags.push(...place.flags);
      const unset = Object.entries(place.defaults).filter(([key]) => config.get([...path, key]) === undefined);
      const words = [...command, "serve", ...flags];
      config.merge(path, {
        ...(place.commandAsList ? { command: words } : { command: words[0], args: words.slice(1) }),
        ...Object.fromEntries(unset),
        ...(home && { [variables]: { PRECEDENT_HOME: home } }),
      });
      if (!home) config.remove([...path, variables, "PRECEDENT_HOME"]);
    },
    remove(config) {
      if (serverIn(config, place)) config.remove(path);
    },
  });
  return { ...entry, key: place.servers.join(".") };
}
