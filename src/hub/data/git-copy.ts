import { folderOf } from "../../core/store/paths.ts";
import type { Call } from "../../core/tools/context.ts";
import { PrecedentError, Refusal } from "../../lib/errors.ts";
import { DECISIONS_FOLDER } from "../../record/decisions/decision.ts";
import type { DecisionForm, LogOverlay } from "../../record/decisions/form.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import type { CopySource } from "../../record/replicas/git-copy/protocol.ts";
import { whereToEdit } from "../../record/replicas/git-copy/text.ts";
import type { CopiedLogs } from "./copied-logs.ts";

export const KEPT_IN_GIT = "kept_in_git";

/** What a call on a project whose decisions are in git goes by: it reads the copy, and writes nothing that is copied. */
export function readOnlyCopy(copy: CopySource, logs: () => Promise<CopiedLogs>): Pick<Call, "overlay" | "checkDraft"> {
  const refuse = (): never => {
    throw new Refusal(KEPT_IN_GIT, whereToEdit(copy));
  };
  const form: DecisionForm = {
    async read(decision) {
      const text = await (await logs()).read(decision);
      if (!text) throw new PrecedentError("not_found", "That decision was removed a moment ago.");
      return text;
    },
    ...{ add: refuse, setStatus: refuse, supersede: refuse, amend: refuse, revise: refuse, annotate: refuse },
    retarget: refuse,
  };
  const overlay: LogOverlay = {
    kind: DECISIONS.name,
    collection: async () => (await logs()).collection(),
    textOf: async (path) => (await (await logs()).read({ path, files: [] }))?.text,
    form: async () => form,
    commit: () => false,
  };
  return {
    overlay: copy.logs.length > 0 ? overlay : undefined,
    checkDraft({ writes }) {
      for (const path of writes.keys()) if (copy.in_repo || folderOf(path) === DECISIONS_FOLDER) refuse();
    },
  };
}
