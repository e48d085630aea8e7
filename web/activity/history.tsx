import { useState } from "react";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { decisionIn, deedOf } from "./deeds.ts";
import { type Version, VersionDialog } from "./version.tsx";

/** The versions of one file in the project's record, or in that of `scope`, each of which opens as a diff. */
export function History({ path, label, scope }: { path: string; label?: string; scope?: string }) {
  const [open, setOpen] = useState<Version>();
  const versions = useTool("list_versions", { path, scope }, ON_RECORD).data?.versions ?? [];
  if (versions.length === 0) return null;
  return (
    <Section title="History">
      <div className="links small">
        {versions.map((version) => (
          <button key={version.version} type="button" onClick={() => setOpen(version)}>
            <span className="grow">
              {version.author ?? "Someone"} <span className="muted">{deedOn(version, label)}</span>
            </span>
            <Time value={version.timestamp} />
          </button>
        ))}
      </div>
      {open && <VersionDialog version={open} scope={scope} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}

/** A decision also changes when its successor is written, or an update to it approved. */
function deedOn(version: Version, label: string | undefined): string {
  const { deed, isWhole } = deedOf(version);
  const decision = decisionIn(version.trigger_detail);
  if (isWhole) return deed;
  return decision && decision !== label
    ? `${deed} ${decision}`
    : `${deed} it`.replace("the triggers of it", "its triggers");
}
