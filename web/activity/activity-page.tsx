import { Activity } from "lucide-react";
import { useState } from "react";
import { IS_LOCAL } from "../api/local.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { Avatar } from "../ui/badge.tsx";
import { EndOfList, Row } from "../ui/list.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { deedOf, objectOf } from "./deeds.ts";
import { type Version, VersionDialog } from "./version.tsx";

const STEP = 100;

export default function ActivityPage() {
  const [limit, setLimit] = useState(STEP);
  const [open, setOpen] = useState<Version>();
  const listed = useTool("list_versions", { limit }, { ...ON_RECORD, keepPrevious: true });
  const agents = useTool("list_members", {}, { enabled: !IS_LOCAL }).data?.members.filter(
    ({ kind }) => kind === "agent",
  );
  return (
    <Page title="Activity">
      <Loaded query={listed}>
        {({ versions, more }) => (
          <>
            {versions.map((version) => (
              <Row key={version.version} onClick={() => setOpen(version)}>
                <Avatar name={version.author ?? "?"} isAgent={agents?.some(({ name }) => name === version.author)} />
                <span className="grow clamp">
                  <strong>{version.author ?? "Someone"}</strong> <span className="muted">{deedOf(version).deed}</span>{" "}
                  {objectOf(version)}
                </span>
                <Time value={version.timestamp} />
              </Row>
            ))}
            {more && versions.length === limit && limit < 10_000 && (
              <EndOfList onReach={() => setLimit(limit + STEP)} />
            )}
            {versions.length === 0 && (
              <Empty icon={Activity} title="Nothing has happened yet">
                Record a decision or save a memory. Every change to the record is listed here, and can be undone.
              </Empty>
            )}
          </>
        )}
      </Loaded>
      {open && <VersionDialog version={open} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}
