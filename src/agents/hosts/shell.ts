import { PrecedentError } from "../../lib/errors.ts";

const PLAIN_WORD = /^[\w./:=+-]+$/;

/** A command line for sh, bash, zsh or fish. */
export function posixCommand(words: string[]): string {
  return words.map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`)).join(" ");
}

/** A command line for PowerShell, which also takes typographic apostrophes for quotes. */
export function powerShellCommand(words: string[]): string {
  const quoted = words.map((word) => (/^[a-z][a-z-]*$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`));
  return `& ${quoted.join(" ")}`;
}

/** A command line that means the same to cmd.exe and to PowerShell, for a host that may use either. */
export function windowsCommand(words: string[], furtherStatements = ""): string {
  const unsafe = words.find((word) => /["“”„$`%]/.test(word));
  if (unsafe) {
    throw new PrecedentError("unquotable_path", `${unsafe} holds a character that cmd.exe or PowerShell would expand.`);
  }
  return `powershell.exe -NoProfile -NonInteractive -Command "${powerShellCommand(words)}${furtherStatements}"`;
}
