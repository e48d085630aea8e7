import { described } from "./help.ts";
import { findOffered, offeredNames } from "./offered.ts";
import { print, printError } from "./terminal.ts";

const MAX_SUGGESTIONS = 4;

/** Lists the subcommands of a word such as `hub`, or suggests what may have been meant. Returns the exit code. */
export async function answerUnknown([first = "", second]: string[]): Promise<number> {
  const names = offeredNames();
  const subcommands = await Promise.all(
    names.filter((name) => name.startsWith(`${first} `)).map((name) => findOffered(name.split(" "))),
  );
  if (subcommands.length > 0) {
    const isAsked = second === undefined || second === "--help" || second === "-h";
    const list = `Usage: precedent ${first} <command>\n\n${described(subcommands.flatMap((one) => one ?? []))}`;
    if (isAsked) print(list);
    else printError(`Error: There is no command ${JSON.stringify(`${first} ${second}`)}.\n${list}`);
    return isAsked ? 0 : 2;
  }
  const alike = new Set([
    ...names.filter((name) => name.includes(first)),
    ...names.filter((name) => name.startsWith(first.slice(0, 3))),
  ]);
  const suggestion = alike.size > 0 ? `Did you mean ${[...alike].slice(0, MAX_SUGGESTIONS).join(" or ")}? ` : "";
  printError(`Error: There is no command ${JSON.stringify(first)}.\n${suggestion}\`precedent help --all\` lists them.`);
  return 2;
}
