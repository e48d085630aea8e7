import type { Table } from "./config/config-text.ts";
import { posixCommand, powerShellCommand, windowsCommand } from "./shell.ts";

const POSIX_PREFIX = ["/bin/sh", "-c", '"$@" || true', "sh"];
const EXIT = "; exit 0";
/** cmd.exe would read these, inside quotes or out. */
const CMD_SPECIAL = /[%^!&|<>,;=]/;

/**
 * The ways to write a hook's command. Each exits 0 even if Node or Precedent is no longer there, since some hosts refuse
 * a tool whose hook fails, and those also run the hooks that were wired for another.
 */
export const HOOK_COMMAND = {
  /** One simple command, because Cursor appends the input to it as a here-document. */
  posix: (words: string[]): Table => ({ command: posixCommand([...POSIX_PREFIX, ...words]) }),
  powerShell: (words: string[]): Table => ({ command: powerShellCommand(words) + EXIT }),
  /** For a host that may use cmd.exe or PowerShell. */
  windows: (words: string[]): Table => ({ command: windowsCommand(words, EXIT) }),
  /** For a host on Windows that starts a program without a shell. PowerShell is much the slower to start. */
  windowsProgram: (words: string[]): Table =>
    words.some((word) => CMD_SPECIAL.test(word))
      ? {
          command: "powershell.exe",
          args: ["-NoProfile", "-NonInteractive", "-Command", powerShellCommand(words) + EXIT],
        }
      : { command: "cmd.exe", args: ["/d", "/c", "call", ...words, "||", "exit", "0"] },
  /** For words that need no quotes, in a file that every platform shares. */
  anyShell: (words: string[]): Table => ({ command: words.join(" ") + EXIT }),
};

const SUFFIX = /(?:;| \|\|) exit 0(?="?$)/;

export function alwaysExitsZero(line: string): boolean {
  return line.startsWith(posixCommand(POSIX_PREFIX)) || SUFFIX.test(line);
}

export function withoutExit(line: string): string {
  return line.replace(SUFFIX, "");
}
