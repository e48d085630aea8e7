import { useState } from "react";
import { Link } from "wouter";
import { labelOf } from "../../src/record/decisions/decision.ts";
import { hasTriggers, type TriggerChanges } from "../../src/record/triggers/triggers.ts";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useWrite } from "../api/tools.ts";
import { Action, Button } from "../ui/button.tsx";
import { Section } from "../ui/page.tsx";
import { Notice } from "../ui/states.tsx";
import { toast } from "../ui/toast.tsx";
import { TriggerList } from "./trigger-list.tsx";
import { TriggersForm } from "./triggers-form.tsx";
import { TryTriggers } from "./try-triggers.tsx";

const OUTCOMES = {
  changed: "The triggers are saved.",
  proposed: "Proposed. The change waits in the inbox.",
  unchanged: "Nothing changed.",
};

export function DecisionTriggers({ shown }: { shown: ResultOf<"show_decision"> }) {
  const { decision, triggers, triggers_outdated: isOutdated, proposed_triggers: proposed } = shown;
  const { can } = useSession();
  const write = useWrite();
  const [isEditing, setEditing] = useState(false);
  const label = labelOf(decision.number);
  const [isActive, isProposal] = [decision.status === "active", decision.status === "proposed"];
  // Someone else may end the decision while the form holds a draft.
  if (!isActive && !isProposal && !isEditing) return null;

  const mayEdit = can(isProposal ? "edit_proposal" : "annotate_decision");
  const save = async (changes: TriggerChanges): Promise<void> => {
    const input = { decision: decision.path, ...changes };
    if (isProposal) return void (await write("edit_proposal", input));
    const outcome = await write("annotate_decision", input);
    toast(OUTCOMES[outcome.proposed.length > 0 ? "proposed" : outcome.changed.length > 0 ? "changed" : "unchanged"]);
  };
  return (
    <Section
      title="Triggers"
      hint={isProposal ? "When agents will be told of it. Approving it approves these." : "When agents are told of it."}
      actions={mayEdit && <Action title="Set triggers" keys="t" run={() => setEditing(true)} />}
    >
      {isOutdated && isActive && (
        <Notice tone="amber">
          <div className="inline">
            <span className="grow">The text has changed since these were written. They still fire.</span>
            {mayEdit && <Button onClick={() => report(save({}))}>They still hold</Button>}
          </div>
        </Notice>
      )}
      {hasTriggers(triggers) ? (
        <TriggerList triggers={triggers} />
      ) : (
        <p className="muted">
          It has none.{" "}
          {decision.rejected.length > 0
            ? "Only its rejected alternatives and its own words can bring it up."
            : "Only a prompt that happens to share its words can bring it up."}
        </p>
      )}
      {proposed && (
        <Notice tone="amber">
          {proposed.author ?? "Someone"} has proposed a change to them.{" "}
          <Link className="link" href="/inbox/triggers">
            Review it
          </Link>
        </Notice>
      )}
      {isActive && <TryTriggers subject={label} />}
      {isEditing && (
        <TriggersForm
          title={`Triggers of ${label}`}
          triggers={triggers}
          save={save}
          onClose={() => setEditing(false)}
        />
      )}
    </Section>
  );
}
