import { Archive, ArchiveRestore, Pencil, Pin, Share2, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { History } from "../activity/history.tsx";
import { useSession } from "../api/session.ts";
import { ON_RECORD, report, useTool, useWrite } from "../api/tools.ts";
import { KeptInGit } from "../decisions/kept-in-git.tsx";
import { Verdict } from "../inbox/verdict.tsx";
import { triggersText } from "../triggers/names.ts";
import { Action } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Diff } from "../ui/diff.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, type PageProps, Properties, Section } from "../ui/page.tsx";
import { isMissing, Loaded, Notice } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";
import { ConventionTriggers } from "./convention-triggers.tsx";
import { EntryForm } from "./entry-form.tsx";
import { type AnyEntry, KINDS, type Noun, scopeName } from "./kinds.ts";
import { RejectedChanges } from "./rejected.tsx";
import { useAwaitsAdmin, useTellSaved } from "./saved.ts";

interface EntryProps {
  noun: Noun;
  entry: AnyEntry;
}

export function EntryDetail({ noun, id, parent }: { noun: Noun; id: string } & Pick<PageProps, "parent">) {
  const query = useTool(`get_${noun}`, { id }, ON_RECORD);
  const mayEdit = useMayEdit(noun);
  return (
    <Page
      title={id}
      parent={parent}
      actions={query.data && <Actions noun={noun} entry={query.data} isGone={isMissing(query)} />}
    >
      <Loaded query={query}>
        {(entry: AnyEntry) => (
          <div className="with-aside">
            <article className="reading">
              <div className="stack">
                <h2 className="title">{entry.title}</h2>
                <Waiting noun={noun} entry={entry} />
                {entry.status === "rejected" && <Notice>Rejected. {entry.status_reason}</Notice>}
                {entry.archived_at && <Notice>Archived, and so left out of searches and briefings.</Notice>}
                {entry.scope === "project" && <KeptInGit of="record" />}
                <Markdown>{entry.content}</Markdown>
              </div>
              {noun === "convention" && <ConventionTriggers entry={entry} mayEdit={mayEdit(entry)} />}
              {entry.replaces && entry.status !== "active" && <ProposedChange noun={noun} entry={entry} />}
              <RejectedChanges noun={noun} id={entry.id} />
            </article>
            <aside aria-label={`About this ${noun}`}>
              <Properties
                of={{
                  For: scopeName(entry.scope),
                  Type: entry.type && sentenceCase(entry.type),
                  Category: entry.category && sentenceCase(entry.category),
                  Weight: entry.weight,
                  Pinned: entry.pinned && "In every briefing",
                  Tags: entry.tags.join(", "),
                  [entry.revision_count > 1 ? "Last edited by" : "Author"]: entry.author,
                  "Reviewed by": entry.reviewed_by,
                  Changed: <Time value={entry.updated_at ?? entry.created_at} />,
                }}
              />
              <History path={entry.path} scope={entry.scope} />
            </aside>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

/** A rejected entry stays rejected whatever its words, and its reason is about those that it had. */
function useMayEdit(noun: Noun): (entry: AnyEntry) => boolean {
  const { me } = useSession();
  const [isWritable, awaitsAdmin] = [useIsWritable(noun), useAwaitsAdmin()];
  return (entry) =>
    isWritable(entry) &&
    !entry.cannot_approve &&
    (entry.status === "proposed" ? !awaitsAdmin(entry) || entry.author === me.name : entry.status === "active");
}

function useIsWritable(noun: Noun): (entry: AnyEntry) => boolean {
  const { can, project } = useSession();
  return ({ scope }) => can(`update_${noun}`) && !(scope === "project" && project.copy?.in_repo);
}

/** That the entry, or a change to it, is not in force yet. */
function Waiting({ noun, entry }: EntryProps) {
  const until = useAwaitsAdmin()(entry) ? "an admin approves it" : "it is approved";
  const { memories = [], conventions = [] } = useTool("inbox", {}, ON_RECORD).data ?? {};
  if (entry.cannot_approve) {
    return (
      <Notice tone="amber">
        This cannot be approved, since the {noun} was changed or removed after it was proposed. Make the change again if
        it is still wanted.
      </Notice>
    );
  }
  if (entry.status === "proposed") return <Notice tone="amber">Agents are not told this until {until}.</Notice>;
  return [...memories, ...conventions]
    .filter(({ replaces }) => replaces === entry.id)
    .map(({ id, author }) => (
      <Notice key={id} tone="amber">
        <span>
          <Link className="link" href={`${KINDS[noun].href}/${id}`}>
            A change{author && ` by ${author}`}
          </Link>{" "}
          is not in force until {until}.
        </span>
      </Notice>
    ));
}

function ProposedChange({ noun, entry }: EntryProps) {
  const current = useTool(`get_${noun}`, { id: entry.replaces ?? "" }, ON_RECORD);
  // Every field that approving would change, so that none of them gets past the reader.
  const textOf = ({
    title,
    type,
    category,
    weight,
    pinned,
    tags,
    archived_at,
    content,
    triggers = {},
  }: AnyEntry): string =>
    [
      title,
      type,
      category,
      weight !== undefined && `Weight ${weight}`,
      pinned && "Pinned",
      tags.join(", "),
      archived_at && "Archived",
      triggersText(triggers),
      `\n${content}`,
    ]
      .filter(Boolean)
      .join("\n");
  return (
    <Section title={`Changes to the ${noun} in force`}>
      <Loaded query={current}>{(old) => <Diff before={textOf(old)} after={textOf(entry)} />}</Loaded>
    </Section>
  );
}

/** Once the entry is gone, only a form that was open stays. */
function Actions({ noun, entry, isGone }: EntryProps & { isGone: boolean }) {
  const [isWritable, mayEdit] = [useIsWritable(noun)(entry), useMayEdit(noun)(entry)];
  const tell = useTellSaved();
  const mayGovern = !useAwaitsAdmin()(entry);
  const mayDelete = mayGovern && !entry.cannot_delete;
  const write = useWrite();
  const [, navigate] = useLocation();
  const [form, setForm] = useState<"edit" | "delete">();
  const close = (): void => setForm(undefined);
  const { id, pinned, archived_at: isArchived } = entry;
  const isMemory = noun === "memory";
  if (!isWritable) return null;
  const { status } = entry;
  const edit = (): void => setForm("edit");
  const isJudged = status === "proposed" && mayGovern;
  return (
    <>
      {mayGovern && (
        <Verdict
          id={id}
          revision={String(entry.revision_count)}
          name={`The ${noun}`}
          isSettled={!isJudged}
          isOvertaken={entry.cannot_approve}
          onEdit={edit}
        />
      )}
      {mayEdit && !isJudged && !isGone && <Action title="Edit" keys="e" icon={Pencil} run={edit} />}
      {status === "rejected" && mayDelete && !isGone && (
        <Action title="Delete" icon={Trash2} run={() => setForm("delete")} />
      )}
      {status === "active" && !isGone && (
        <Menu
          label="More actions"
          items={[
            isMemory && {
              label: pinned ? "Unpin" : "Pin to every briefing",
              icon: Pin,
              run: () => report(write(pinned ? "unpin_memory" : "pin_memory", { id }).then(tell)),
            },
            isMemory &&
              entry.scope === "project" && {
                label: "Share with all projects",
                icon: Share2,
                run: () =>
                  report(write("promote_memory", { id }).then((saved) => tell(saved, "Copied for all projects."))),
              },
            isArchived
              ? {
                  label: "Restore",
                  icon: ArchiveRestore,
                  run: () => report(write(`restore_${noun}`, { id }).then(tell)),
                }
              : { label: "Archive", icon: Archive, run: () => report(write(`archive_${noun}`, { id }).then(tell)) },
            mayDelete && { label: "Delete", icon: Trash2, isDangerous: true, run: () => setForm("delete") },
          ]}
        />
      )}
      {form === "edit" && <EntryForm noun={noun} entry={entry} onClose={close} />}
      {form === "delete" && (
        <FormDialog
          title={`Delete this ${noun}?`}
          submit="Delete"
          isDangerous
          onSubmit={() => write(`delete_${noun}`, { id, confirm: true }).then(() => navigate(KINDS[noun].href))}
          onClose={close}
        >
          <p>
            Activity keeps its text, and can undo this. To remove a secret from there too, use{" "}
            <code>precedent purge</code>.
          </p>
        </FormDialog>
      )}
    </>
  );
}
