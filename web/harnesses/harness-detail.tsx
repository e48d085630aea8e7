import { Blocks, CircleMinus, SquareTerminal, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { type InstallScope, scopesOf } from "../../src/agents/harnesses/formats.ts";
import { DEFAULT_HOST_ID, type HostId, KNOWN_HOSTS } from "../../src/agents/hosts/known-hosts.ts";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { useTool, useWrite } from "../api/tools.ts";
import { RejectDialog, VerdictActions } from "../inbox/verdict.tsx";
import { Avatar, Badge } from "../ui/badge.tsx";
import { hubCommand } from "../ui/command-line.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Tabs } from "../ui/form.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, type PageProps, Properties, Section } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";
import { sentenceCase } from "../ui/words.ts";
import { Files } from "./files.tsx";
import { AUDIENCES, HARNESSES, KINDS, ON_HARNESSES, STATUS_TONES } from "./kinds.ts";

export type Shown = ResultOf<"get_harness_version">;

const SCOPE_NAMES = { project: "One repository", user: "All repositories" };

interface Props extends Pick<PageProps, "parent"> {
  id: string;
  /** By default the latest when the page opens, or else the highest that there is. */
  version?: string;
}

export function HarnessDetail({ id, version: asked, parent }: Props) {
  const list = useTool("list_harnesses", {}, ON_HARNESSES);
  const listed = list.data?.harnesses.find((one) => one.id === id);
  // A version that arrives later must not take the place of the one being read, approved or withdrawn.
  const [opened, setOpened] = useState<string>();
  const newest = listed?.latest_version?.version ?? listed?.proposed[0]?.version ?? listed?.rejected_version;
  if (!opened && newest) setOpened(newest);
  const version = asked ?? opened;
  const query = useTool(
    "get_harness_version",
    { harness_id: id, version, include_manifest: true },
    { ...ON_HARNESSES, enabled: Boolean(version) || !list.isPending },
  );
  const shown = query.error ? undefined : query.data;
  const harness = shown?.harness ?? listed;
  return (
    <Page
      title={harness?.slug ?? "Harness"}
      parent={parent}
      actions={harness && <Actions harness={harness} shown={shown} />}
    >
      {listed && query.error && !version && !listed.latest_version ? (
        <Empty
          icon={Blocks}
          title="Nothing is published"
          action={
            <CopyBlock
              label="the command"
              text={hubCommand("harness publish skill ./my-skill 1.0.0 --to", listed.id)}
            />
          }
        >
          This harness has no version to install yet.
        </Empty>
      ) : (
        <Loaded query={query}>
          {(version) => (
            <div className="with-aside">
              <article className="reading">
                <div className="stack">
                  <div className="stack tight">
                    <h2 className="title">{version.harness.name}</h2>
                    {version.harness.description && <p className="muted lines">{version.harness.description}</p>}
                  </div>
                  <Standing {...version} />
                </div>
                {version.warnings.length > 0 && <Risks {...version} />}
                {version.status === "published" && <Install key={version.id} {...version} />}
                <Files key={version.manifest_hash + version.id} shown={version} />
              </article>
              <Aside {...version} />
            </div>
          )}
        </Loaded>
      )}
    </Page>
  );
}

function Standing({ status, version, latest, reviewer, reason, harness }: Shown) {
  if (status === "proposed")
    return <Notice tone="amber">Not published yet. Approving it lets members install {version}.</Notice>;
  if (status === "rejected")
    return <Notice>{`${reviewer} rejected this version, so nobody can install it. ${reason ?? ""}`}</Notice>;
  return (
    latest !== version && (
      <Notice>
        This is an older version. The latest is{" "}
        <Link className="link" href={`/harnesses/${harness.id}/${latest}`}>
          {latest}
        </Link>
        .
      </Notice>
    )
  );
}

function Risks({ warnings }: Shown) {
  return (
    <Section title="What it can run" hint="Whoever installs it confirms this at the terminal.">
      <div className="card">
        {warnings.map((warning) => (
          <p key={warning} className="padded harness-risk">
            <SquareTerminal data-tone="purple" />
            <span className="lines">{warning}</span>
          </p>
        ))}
      </div>
    </Section>
  );
}

function Install({ harness, version, targets, format }: Shown) {
  const [target, setTarget] = useState(targets[0] as HostId);
  const [wanted, setScope] = useState<InstallScope>("project");
  const scopes = scopesOf(format);
  const scope = scopes.includes(wanted) ? wanted : "user";
  const flags = [target !== DEFAULT_HOST_ID && `--target ${target}`, scope !== "project" && `--scope ${scope}`];
  return (
    <Section title="Install">
      <div className="harness-choices">
        {targets.length > 1 && (
          <Tabs
            label="Host"
            options={targets.map((value) => ({ value, label: KNOWN_HOSTS[value].title }))}
            value={target}
            onChange={setTarget}
          />
        )}
        <Tabs
          label="Scope"
          options={scopes.map((value) => ({ value, label: SCOPE_NAMES[value] }))}
          value={scope}
          onChange={setScope}
        />
      </div>
      <CopyBlock label="the command" text={hubCommand("harness install", harness.id, version, ...flags)} />
    </Section>
  );
}

function Aside(shown: Shown) {
  const { harness, status, versions, installed_by: users, manifest_hash: hash } = shown;
  return (
    <aside aria-label="About this version">
      <Properties
        of={{
          Version: (
            <span className="inline">
              {shown.version} <Badge tone={STATUS_TONES[status]}>{sentenceCase(status)}</Badge>
            </span>
          ),
          Kind: KINDS[shown.format].name,
          Hosts: shown.targets.map((target) => KNOWN_HOSTS[target].title).join(", "),
          Author: shown.author,
          "Reviewed by": shown.reviewer,
          Owner: harness.owner,
          "Visible to": AUDIENCES[harness.visibility],
          Source: <span className="lines">{shown.manifest?.provenance.source}</span>,
          Hash: <code title={hash}>{hash.slice("sha256:".length).slice(0, 12)}</code>,
        }}
      />
      <Section title="Versions">
        <div className="links">
          {versions.map((one) => (
            <Link
              key={one.version}
              href={`/harnesses/${harness.id}/${one.version}`}
              aria-current={one.version === shown.version}
            >
              <span className="grow truncate">{one.version}</span>
              {one.status !== "published" && <Badge tone={STATUS_TONES[one.status]}>{sentenceCase(one.status)}</Badge>}
              <span className="muted">
                <Time value={one.created_at} />
              </span>
            </Link>
          ))}
        </div>
      </Section>
      {users.length > 0 && (
        <Section title="Installed by">
          {users.map(({ name, version }, place) => (
            <p key={name + String(place)} className="inline">
              <Avatar name={name} />
              <span className="grow truncate">{name}</span>
              <span className="id">{version}</span>
            </p>
          ))}
        </Section>
      )}
    </aside>
  );
}

function Actions({ harness, shown }: { harness: Shown["harness"]; shown: Shown | undefined }) {
  const { can, me } = useSession();
  const write = useWrite();
  const [, navigate] = useLocation();
  const [form, setForm] = useState<"withdraw" | "delete">();
  const close = (): void => setForm(undefined);
  const version = { harness_id: harness.id, version: shown?.version ?? "" };
  const end = (reason?: string) => write("reject_harness_version", { ...version, reason });
  const governs = me.role === "admin" || harness.visibility !== "org";
  const mayJudge = can("approve_harness_version") && governs;
  const mayDelete =
    can("delete_harness") && (me.role === "admin" || me.id === harness.owner_user_id) && (governs || !shown?.latest);
  if (shown?.status === "proposed" && mayJudge) {
    const approve = () => write("approve_harness_version", version).then(({ assessment }) => toast(assessment));
    const reject = (reason?: string) => end(reason).then(({ assessment }) => toast(assessment));
    return (
      <VerdictActions title="Reject this version" hint="Its author is shown it." approve={approve} reject={reject} />
    );
  }
  return (
    <>
      <Menu
        label="More actions"
        items={[
          mayJudge &&
            shown?.status === "published" && {
              label: `Withdraw ${shown.version}`,
              icon: CircleMinus,
              run: () => setForm("withdraw"),
            },
          mayDelete && { label: "Delete harness", icon: Trash2, isDangerous: true, run: () => setForm("delete") },
        ]}
      />
      {form === "withdraw" && (
        <RejectDialog
          title={`Withdraw ${version.version}`}
          submit="Withdraw"
          hint="Nobody can install this version again. Installed copies stay."
          reject={(reason) => end(reason).then(() => toast(`Withdrew ${harness.slug} ${version.version}.`))}
          onClose={close}
        />
      )}
      {form === "delete" && (
        <FormDialog
          title={`Delete ${harness.slug}?`}
          submit="Delete"
          isDangerous
          onSubmit={() => write("delete_harness", { harness_id: harness.id }).then(() => navigate(HARNESSES.href))}
          onClose={close}
        >
          <p>All its versions go, and cannot be brought back. Installed copies stay.</p>
        </FormDialog>
      )}
    </>
  );
}
