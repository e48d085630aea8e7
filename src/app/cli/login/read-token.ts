import { text } from "node:stream/consumers";
import { UsageError } from "../../../lib/errors.ts";
import { canAsk } from "../terminal.ts";

/** From a prompt or standard input. An argument would show in the list of processes and in the shell's history. */
export async function readToken(): Promise<string> {
  const typed = canAsk()
    ? await (await import("@clack/prompts")).password({ message: "Token" })
    : await text(process.stdin);
  const token = typeof typed === "string" ? typed.trim() : "";
  if (/^[!-~]{1,1000}$/.test(token)) return token;
  throw new UsageError("Standard input must hold one token and nothing else.", {
    guidance: "Through a pipe, `create-token` prints the token alone with --format text.",
  });
}
