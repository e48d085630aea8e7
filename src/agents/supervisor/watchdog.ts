import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Home } from "../../core/projects/home.ts";
import { executablePath } from "../../core/projects/installation.ts";

/**
 * Runs `precedent agent recover` if this process dies before the returned function is called, by `kill -9` too. The
 * watchdog is a shell that waits on a pipe, which the operating system closes when we die.
 */
export function startWatchdog(home: Home): () => void {
  const command = [process.execPath, executablePath(), "agent", "recover"];
  const watchdog = spawn("/bin/sh", ["-c", 'read -r line || exec "$@"', "precedent-watchdog", ...command], {
    cwd: home.path,
    env: { ...process.env, PRECEDENT_HOME: home.path },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watchdog.unref();
  (watchdog.stdin as Socket).on("error", () => {}).unref();
  return () => void watchdog.stdin.end("\n");
}
