import { Activity } from "lucide-react";
import { useState } from "react";
import { IS_LOCAL } from "../api/local.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { scopeName } from "../entries/kinds.ts";
import { Avatar } from "../ui/badge.tsx";
import { Tabs } from "../ui/form.tsx";
import { EndOfList, Row } from "../ui/list.tsx";
import { Page, useParameter } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { deedOf, objectOf } from "./deeds.ts";
import { type Version, VersionDialog } from "./version.tsx";

const STEP = 100;

export default function ActivityPage() {
  const [scope, setScope] = useParameter("scope", "project");
  // Each record numbers its versions from 1, so no row may stay over from another.
  return <Versions key={scope} scope={scope} onScope={setScope} />;
}

function Versions({ scope, onScope }: { scope: string; onScope(scope: string): void }) {
  const [limit, setLimit] = useState(STEP);
  const [open, setOpen] = useState<Version>();
  const listed = useTool("list_versions", { limit, scope }, { ...ON_RECORD, keepPrevious: true });
  const tabs = [...new Set(["project", ...(listed.data?.scopes ?? [])])].map((value) => ({
    value,
    label: scopeName(value),
  }));
  const agents = useTool("list_members", {}, { enabled: !IS_LOCAL }).data?.members.filter(
    ({ kind }) => kind === "agent",
  );
  return (
    <Page
      title="Activity"
      toolbar={tabs.length > 1 && <Tabs label="For" options={tabs} value={scope} onChange={onScope} />}
    >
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
      {open && <VersionDialog version={open} scope={scope} onClose={() => setOpen(undefined)} />}
    </Page>
  );
}
