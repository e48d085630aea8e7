import { type HostId, KNOWN_HOSTS } from "../../src/agents/hosts/known-hosts.ts";
import "./harnesses.css";
import { Blocks, CircleDashed, Plus, SearchX } from "lucide-react";
import { Fragment, useState } from "react";
import { useParams } from "wouter";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { useTool } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { Action } from "../ui/button.tsx";
import { CopyBlock } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Select, Tabs } from "../ui/form.tsx";
import { GroupHeading, Row } from "../ui/list.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { matcherOf, SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { HarnessDetail } from "./harness-detail.tsx";
import { HARNESSES, KINDS, ON_HARNESSES } from "./kinds.ts";
import { ReviewDetail, ReviewList } from "./reviews.tsx";

type Listed = ResultOf<"list_harnesses">["harnesses"][number];

const PUBLISH = "precedent harness publish skill ./my-skill 1.0.0";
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
  return (
    <Page
      title="Harnesses"
      actions={
        can("publish_harness_version") && (
          <Action title="Publish" keys="c" icon={Plus} run={() => setPublishing(true)} />
        )
      }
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
      {view === "reviews" ? <ReviewList /> : <HarnessList words={typed.trim()} host={host || undefined} />}
      {isPublishing && (
        <Dialog title="Publish a harness" onClose={() => setPublishing(false)}>
          <p>Run this where its files are. They are scanned for secrets before they leave your machine.</p>
          <CopyBlock label="the command" text={PUBLISH} />
          <p className="muted">
            In place of skill, say agent, command, hook, output_style, claude_code_plugin or theme. A published version
            never changes, so publish again with a higher number.
          </p>
        </Dialog>
      )}
    </Page>
  );
}

function HarnessList({ words, host }: { words: string; host: HostId | undefined }) {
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
          <Empty icon={Blocks} title="No harnesses yet" action={<CopyBlock label="the command" text={PUBLISH} />}>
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
      {visibility === "private" && <Badge>Private</Badge>}
      {shown && shown.warnings.length > 0 && <Badge tone="purple">Runs code</Badge>}
      <span className="id harness-version">{harness.latest_version?.version}</span>
      <span className="date-column wide-only">
        <Time value={shown?.created_at ?? created_at} />
      </span>
    </Row>
  );
}
