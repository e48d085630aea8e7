import { type HostId, KNOWN_HOSTS } from "../../src/agents/hosts/known-hosts.ts";
import "./harnesses.css";
import { Blocks, CircleDashed, Plus, SearchX } from "lucide-react";
import { Fragment, useState } from "react";
import { useParams } from "wouter";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { useTool } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { Action, Button } from "../ui/button.tsx";
import { Select, Tabs } from "../ui/form.tsx";
import { GroupHeading, Row } from "../ui/list.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { matcherOf, SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { HarnessDetail } from "./harness-detail.tsx";
import { HARNESSES, KINDS, ON_HARNESSES } from "./kinds.ts";
import { PublishDialog } from "./publish-dialog.tsx";
import { ReviewDetail, ReviewList } from "./reviews.tsx";

type Listed = ResultOf<"list_harnesses">["harnesses"][number];

const VIEWS = [
  { value: "shared", label: "Shared" },
  { value: "reviews", label: "Config reviews" },
];

export default function HarnessesPage() {
  const { id, version } = useParams();
  if (id === "reviews" && version)
    return <ReviewDetail id={version} parent={{ ...HARNESSES, href: "/harnesses?view=reviews" }} />;
  return id ? <HarnessDetail key={id} id={id} version={version} parent={HARNESSES} /> : <Overview />;
}

function Overview() {
  const { can } = useSession();
  const [view, setView] = useParameter("view", "shared");
  const [typed, setTyped] = useTypedParameter("q");
  const [host, setHost] = useParameter<HostId | "">("host");
  const [isPublishing, setPublishing] = useState(false);
  const publish = can("publish_harness_version") ? () => setPublishing(true) : undefined;
  return (
    <Page
      title="Harnesses"
      actions={publish && <Action title="Publish" keys="c" icon={Plus} run={publish} />}
      toolbar={
        <>
          <Tabs label="View" options={VIEWS} value={view} onChange={setView} />
          {view !== "reviews" && (
            <>
              <Select
                className="compact"
                aria-label="Host"
                none="Any host"
                options={Object.values(KNOWN_HOSTS)
                  .filter(({ harnessFormats }) => harnessFormats.length > 0)
                  .map(({ id, title }) => ({ value: id, label: title }))}
                value={host}
                onChange={({ target }) => setHost(target.value as HostId)}
              />
              <SearchBox label="Search harnesses" value={typed} onChange={setTyped} />
            </>
          )}
        </>
      }
    >
      {view === "reviews" ? (
        <ReviewList />
      ) : (
        <HarnessList words={typed.trim()} host={host || undefined} onPublish={publish} />
      )}
      {isPublishing && <PublishDialog onClose={() => setPublishing(false)} />}
    </Page>
  );
}

function HarnessList({ words, host, onPublish }: { words: string; host: HostId | undefined; onPublish?(): void }) {
  const listed = useTool("list_harnesses", { target: host }, { ...ON_HARNESSES, keepPrevious: true });
  const matches = matcherOf(words);
  return (
    <Loaded query={listed}>
      {({ harnesses: all }) => {
        const harnesses = all.filter(({ slug, name, description }) => matches(`${slug} ${name} ${description ?? ""}`));
        if (harnesses.length > 0) return <Groups harnesses={harnesses} />;
        return words || host ? (
          <Empty icon={SearchX} title="No harness matches">
            Try fewer words, or another host.
          </Empty>
        ) : (
          <Empty
            icon={Blocks}
            title="No harnesses yet"
            action={onPublish && <Button onClick={onPublish}>Share the first one</Button>}
          >
            Share a skill, agent, command or hook once, and everyone installs the same version.
          </Empty>
        );
      }}
    </Loaded>
  );
}

function Groups({ harnesses }: { harnesses: Listed[] }) {
  const kinds = [...Object.entries(KINDS), [undefined, undefined] as const];
  return kinds.map(([format, kind]) => {
    const members = harnesses.filter((one) => shownOf(one)?.format === format);
    return (
      members.length > 0 && (
        <Fragment key={format ?? "none"}>
          <GroupHeading title={kind ? `${kind.name}s` : "Nothing published"} count={members.length} />
          {members.map((harness) => (
            <HarnessRow key={harness.id} harness={harness} />
          ))}
        </Fragment>
      )
    );
  });
}

function shownOf({ latest_version: latest, proposed }: Listed) {
  return latest ?? proposed[0];
}

function HarnessRow({ harness }: { harness: Listed }) {
  const { id, name, description, proposed, visibility, created_at } = harness;
  const shown = shownOf(harness);
  const Icon = shown ? KINDS[shown.format].icon : CircleDashed;
  return (
    <Row href={`/harnesses/${id}`}>
      <Icon data-tone="grey" />
      <span className="grow harness-name">
        <span className="truncate">{name}</span>
        <span className="truncate muted wide-only">{description}</span>
      </span>
      {proposed[0] && <Badge tone="amber">{proposed[0].version} proposed</Badge>}
      {!shown && harness.rejected_version && <Badge>{harness.rejected_version} rejected</Badge>}
      {visibility === "private" && <Badge>Private</Badge>}
      {shown && shown.warnings.length > 0 && <Badge tone="purple">Runs code</Badge>}
      <span className="id harness-version">{harness.latest_version?.version}</span>
      <span className="date-column wide-only">
        <Time value={shown?.created_at ?? created_at} />
      </span>
    </Row>
  );
}
