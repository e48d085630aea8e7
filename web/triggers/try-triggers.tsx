import { useState } from "react";
import type { ResultOf } from "../api/client.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { Input, Tabs, useSettled } from "../ui/form.tsx";
import { Failure, Notice } from "../ui/states.tsx";
import { evidenceOf } from "./evidence.ts";

const KINDS = {
  request: { label: "A request", example: "Send the receipts in the background" },
  command: { label: "A command", example: "npm install kafkajs" },
  path: { label: "A path", example: "src/jobs/worker.ts" },
};
type Kind = keyof typeof KINDS;
const TABS = Object.entries(KINDS).map(([value, { label }]) => ({ value: value as Kind, label }));

/** Asks the hooks' own code whether the decision or convention with this id would come up. */
export function TryTriggers({ subject }: { subject: string }) {
  const [kind, setKind] = useState<Kind>("request");
  const [texts, setTexts] = useState({ request: "", command: "", path: "" });
  const typed = texts[kind].trim();
  const asked = useSettled(typed, 200);
  const isCurrent = typed !== "" && asked === typed;
  const { data, error } = useTool(
    "try_triggers",
    { [kind]: asked },
    { ...ON_RECORD, enabled: isCurrent, isForgotten: true },
  );
  return (
    <div className="try-triggers stack tight">
      <div className="inline">
        <span className="muted">Try</span>
        <Tabs label="What to try" options={TABS} value={kind} onChange={setKind} />
      </div>
      <Input
        aria-label={`${KINDS[kind].label} to try`}
        placeholder={KINDS[kind].example}
        maxLength={4096}
        value={texts[kind]}
        onChange={({ target }) => setTexts({ ...texts, [kind]: target.value })}
      />
      <div className="stack tight" aria-live="polite">
        {isCurrent && error ? (
          <Failure error={error} />
        ) : isCurrent && data ? (
          <div ref={bringIntoView} className="stack tight">
            <Outcome subject={subject} {...data} />
          </div>
        ) : (
          typed && <Notice>Trying…</Notice>
        )}
      </div>
    </div>
  );
}

/** The box ends the page, so its answer would often lie below the window's edge. */
function bringIntoView(answer: HTMLElement | null): void {
  if (answer?.closest(".try-triggers:focus-within")) answer.scrollIntoView({ block: "nearest" });
}

function Outcome({
  subject,
  hits,
  warnings = [],
}: ResultOf<"try_triggers"> & { subject: string; warnings?: string[] }) {
  const own = hits.find((hit) => hit.subject === subject);
  const others = [...new Set(hits.flatMap((hit) => (hit.subject === subject || hit.is_wrong ? [] : hit.subject)))];
  const besides = others.length > 0 ? ` ${others.join(", ")} would${own ? " too" : ""}.` : "";
  if (!own) return <Notice>{[`${subject} would not come up.${besides}`, ...warnings].join(" ")}</Notice>;
  if (own.is_wrong) return <Notice>It matches, but that hit is marked wrong on this machine.</Notice>;
  return (
    <>
      <Notice tone="green">{`${subject} would come up, and an agent be ${own.outcome}, on ${evidenceOf(own)}.${besides}`}</Notice>
      <div className="copy-block">
        <pre>{own.text}</pre>
      </div>
    </>
  );
}
