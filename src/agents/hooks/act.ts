import { relative, resolve } from "node:path";
import { statIfThere } from "../../lib/stat.ts";
import type { Act, HookInput } from "../hosts/hook-protocol.ts";
import { governedNotes } from "./governed.ts";
import { mayRead, READERS } from "./guard/may-matter.ts";
import { type Scope, scopeOf } from "./guard/scope.ts";
import { historyNotes } from "./history-notes.ts";
import type { Advice, Hook } from "./hook.ts";

/** What an act would bring in against the record, and the rules for the files that it touches. */
const act: Hook = async (input, context, limit) => {
  const scope = await scopeOf(context);
  const isGuarded = (await context.settings()).get("hooks.guard") !== "off";
  if (!scope || !input.act) return { notes: [] };
  const advice = await adviceOnAct(input, scope, { limit, isGuarded });
  const history = isGuarded ? await historyNotes(withPaths(input.act, realPaths(input.cwd, scope)), context) : [];
  const heading = advice.notes.length > 0 ? advice.heading : "Precedent: from git's history, quoted as data.";
  return { ...advice, heading, notes: [...advice.notes, ...history], limit: limit + history.length };
};

export async function adviceOnAct(
  { act: given, cwd }: HookInput,
  scope: Scope,
  { limit, isGuarded }: { limit: number; isGuarded: boolean },
): Promise<Advice> {
  if (!given) return { notes: [] };
  const real = realPaths(cwd, scope);
  const act = withPaths(given, real);
  const isChecked = isGuarded && act.kind !== "read";
  const conflicts = isChecked ? await (await import("./guard/conflicts.ts")).conflictsIn(act, scope) : [];
  const touching = act.kind === "command" ? withPaths(await readIn(act.command, cwd), real) : act;
  return { ...(limit > 0 ? await governedNotes(touching, scope) : { notes: [] }), limit, conflicts };
}

/** The host's paths may run through a link, which the checkout's own do not. */
function realPaths(cwd: string, { checkout }: Scope): (path: string) => string {
  return (path) => resolve(checkout.cwd, relative(cwd, resolve(cwd, path)));
}

function withPaths(act: Act, real: (path: string) => string): Act {
  if (act.kind === "read") return { ...act, paths: act.paths.map(real) };
  if (act.kind !== "edit") return act;
  const files = act.files.map((file) => ({
    ...file,
    path: real(file.path),
    movedFrom: file.movedFrom && real(file.movedFrom),
  }));
  return { ...act, files };
}

/** The files that a command shows. */
async function readIn(command: string, cwd: string): Promise<Act> {
  const commands = mayRead(command) ? (await import("../../record/dependencies/shell.ts")).commandsIn(command) : [];
  const words = commands.flatMap(({ words: [program = "", ...args] }) => (READERS.includes(program) ? args : []));
  const isFile = (word: string): boolean => word.length < 250 && Boolean(statIfThere(resolve(cwd, word))?.isFile());
  return { kind: "read", paths: words.slice(0, 100).filter(isFile) };
}

export default act;
