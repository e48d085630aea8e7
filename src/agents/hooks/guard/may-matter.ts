import { mayBringIn } from "../../../record/dependencies/may-bring-in.ts";
import type { Act, HookProtocol } from "../../hosts/hook-protocol.ts";

export const READERS = ["cat", "sed", "head", "tail", "nl", "bat", "less", "Get-Content"];
const FILE_READER = new RegExp(`(?:^|[;&(])\\s*(?:${READERS.join("|")})\\s[^|<>]*[./]`, "m");

/** False for most commands, which then cost neither a parser nor a look at the record. */
export function mayMatter(act: Act | undefined, { readsThroughShell }: HookProtocol): boolean {
  if (act?.kind !== "command") return act !== undefined;
  const { command } = act;
  return mayBringIn(command) || mayNeedPerson(command) || Boolean(readsThroughShell && mayRead(command));
}

export function mayNeedPerson(command: string): boolean {
  return (
    /precedent/i.test(command) &&
    /approv|reject|purge|mark.wrong|hooks\b|unset|config\.json|--remove|[\s"']ui\b/i.test(command)
  );
}

export function mayRead(command: string): boolean {
  return FILE_READER.test(command.slice(0, 2000));
}
