import { BookCheck, Brain, CircleDashed, CircleHelp, CirclePause, GitMerge, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "../../src/lib/text.ts";
import { labelOf } from "../../src/record/decisions/decision.ts";
import { IS_LOCAL } from "../api/local.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { ON_BOARD, StatusMark } from "../board/marks.tsx";
import { useAwaitsAdmin } from "../entries/saved.ts";
import { useHarnessItems } from "../harnesses/inbox-items.tsx";
import { deferred } from "../ui/deferred.tsx";

export interface InboxItem {
  /** Unique in the inbox, and part of its address. */
  id: string;
  icon: ReactNode;
  title: string;
  /** The line below the title. */
  note: string;
  time?: string | null;
  /** Shown beside the list: a `Page` whose `parent` is `INBOX`. */
  detail: ReactNode;
}

export const INBOX = { title: "Inbox", href: "/inbox", keepsEscape: true };

// The sidebar counts the items on every page, so their details are loaded only when one is opened.
const Decision = deferred(async () => (await import("../decisions/decision-detail.tsx")).DecisionDetail);
const Entry = deferred(async () => (await import("../entries/entry-detail.tsx")).EntryDetail);
const Task = deferred(async () => (await import("../board/task-detail.tsx")).InboxTask);
const Conflict = deferred(async () => (await import("./conflict.tsx")).default);
const ProposedTriggers = deferred(async () => (await import("./proposed-triggers.tsx")).default);
const Question = deferred(async () => (await import("../questions/question.tsx")).InboxQuestion);

/** Everything that waits for a person, by heading. `record` is the read whose failure the page shows. */
export function useInbox() {
  const record = useTool("inbox", {}, ON_RECORD);
  const { decisions = [], triggers = [], conventions = [], memories = [], questions = [] } = record.data ?? {};
  const board = useTool("list_tasks", { needs_person: true, limit: 500 }, { ...ON_BOARD, enabled: !IS_LOCAL });
  const sync = useTool("list_conflicts", {}, { ...ON_RECORD, enabled: !IS_LOCAL });
  const harnesses = useHarnessItems(INBOX);
  const [tasks, conflicts] = [board.data?.tasks ?? [], sync.data?.conflicts ?? []];
  const by = (author?: string): string => (author ? ` by ${author}` : "");

  const entryItems = (noun: "convention" | "memory", entries: typeof conventions | typeof memories): InboxItem[] =>
    entries.map(({ id, title, author, replaces, updated_at, created_at }) => ({
      id,
      icon: noun === "memory" ? <Brain data-tone="amber" /> : <BookCheck data-tone="amber" />,
      title,
      note: `${replaces ? "Changed" : "New"} ${noun === "memory" ? "shared memory" : noun}${by(author)}`,
      time: updated_at ?? created_at,
      detail: <Entry noun={noun} id={id} parent={INBOX} />,
    }));

  const triggersItem: InboxItem = {
    id: "triggers",
    icon: <Zap data-tone="amber" />,
    title: `Triggers for ${plural(triggers.length, "decision")}`,
    note: `Proposed${by([...new Set(triggers.flatMap(({ author }) => author ?? []))].join(", "))}`,
    detail: <ProposedTriggers />,
  };

  const awaitsAdmin = useAwaitsAdmin();
  const proposedEntries = (forAdmin: boolean): InboxItem[] => {
    const isWanted = (entry: { scope: string }): boolean => awaitsAdmin(entry) === forAdmin;
    return [
      ...entryItems("convention", conventions.filter(isWanted)),
      ...entryItems("memory", memories.filter(isWanted)),
    ];
  };
  const forAdmin = proposedEntries(true);

  const groups: Record<string, InboxItem[]> = {
    Proposals: [
      ...decisions.map(({ number, title, author, date }) => ({
        id: labelOf(number),
        icon: <CircleDashed data-tone="amber" />,
        title,
        note: `${labelOf(number)}${by(author)}`,
        time: date,
        detail: <Decision reference={String(number)} title={labelOf(number)} parent={INBOX} />,
      })),
      ...(triggers.length > 0 ? [triggersItem] : []),
      ...proposedEntries(false),
    ],
    Tasks: tasks.map(({ id, title, status, column, human, updated_at }) => ({
      id,
      icon: human ? <StatusMark status={status} /> : <CirclePause data-tone="red" />,
      title,
      note: `${id} · ${human ? column : "Set aside"}`,
      time: updated_at,
      detail: <Task id={id} />,
    })),
    "Sync conflicts": conflicts.map(({ id, path, author, time }) => ({
      id,
      icon: <GitMerge data-tone="red" />,
      title: path,
      note: `Pushed${by(author)}`,
      time,
      detail: <Conflict id={id} />,
    })),
    Harnesses: harnesses.items,
    "Open questions": questions.map(({ id, text }) => ({
      id,
      icon: <CircleHelp data-tone="blue" />,
      title: text.split(" (context: ")[0] ?? text,
      note: id,
      detail: <Question id={id} text={text} parent={INBOX} />,
    })),
    "Waiting for an admin": forAdmin,
  };
  const isFetched = (IS_LOCAL ? [record] : [record, board, sync, harnesses]).every((read) => read.isFetched);
  const items = Object.values(groups).flat();
  return { record, isFetched, groups, items, count: items.length - forAdmin.length };
}

export function InboxCount() {
  const { count } = useInbox();
  return count > 0 && <span className="id small">{count}</span>;
}
