import { Ban, type LucideIcon, PackageMinus, Rewind, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding } from "../../src/record/discovery/finding.ts";
import { factText } from "../../src/record/discovery/text.ts";
import { Time } from "../ui/time.tsx";

const ICONS: Record<Finding["kind"], LucideIcon> = {
  removed: PackageMinus,
  rolled_back: Rewind,
  reverted: Undo2,
  rejected: Ban,
};

export function factOf(finding: Finding): string {
  return factText(finding, (text) => `“${text}”`);
}

/** The content of a finding's row: what happened, in whose words, and where. */
export function FindingText({ finding, children }: { finding: Finding; children?: ReactNode }) {
  const { kind, subject, body, commit, date, pull_request: pullRequest, files } = finding;
  const Icon = ICONS[kind];
  return (
    <>
      <Icon data-tone="grey" />
      <div className="grow stack tight">
        <strong>{factOf(finding)}</strong>
        {kind !== "reverted" && <p>{subject}</p>}
        {body && <p className="muted">{body}</p>}
        <p className="inline small muted">
          <code>{commit.slice(0, 8)}</code>
          <Time value={date} />
          {pullRequest && <span>#{pullRequest}</span>}
          <span className="truncate">{files.join(", ")}</span>
        </p>
        {children}
      </div>
    </>
  );
}
