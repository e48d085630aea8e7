import type { Draft } from "../../core/store/store.ts";
import type { ToolContext } from "../../core/tools/context.ts";
import { type Annotation, withAnnotation } from "../triggers/annotation.ts";
import type { DecisionSummary } from "./decisions.ts";
import { textDigestOf } from "./indexing.ts";
import { parseDecision } from "./parse.ts";
import { editDecision } from "./propose.ts";

/** Where decisions' triggers are kept. The index is their reader: it passes each annotation to `indexWithTriggers`. */
export interface TriggerStore {
  /** Replaces a decision's annotation, and tells whether that changed it. `digest` is that of the decision's text. */
  update(decision: DecisionSummary, change: (current: Annotation, digest: string) => Annotation): Promise<boolean>;
}

/** In the front matter of the decision's own file, where they follow it through a sync, a merge or a new number. */
export function triggerStoreOf(context: ToolContext, draft: Draft): TriggerStore {
  return {
    async update(decision, change) {
      const { path } = decision;
      const wasWritten = draft.writes.has(path);
      let isChanged = false;
      await editDecision(context, draft, decision, (file) => {
        const edited = withAnnotation(file, (current) => change(current, textDigestOf(parseDecision(path, file))));
        isChanged = edited !== file;
        return edited;
      });
      if (!isChanged && !wasWritten) draft.writes.delete(path);
      return isChanged;
    },
  };
}
