import "./board.css";
import { ChevronDown, Plus, SquareKanban, Trash2, X } from "lucide-react";
import { useState } from "react";
import { useLocation, useParams } from "wouter";
import { useSearch } from "wouter/use-browser-location";
import type { Priority } from "../../src/hub/board/workflow.ts";
import { useSession } from "../api/session.ts";
import { useTool } from "../api/tools.ts";
import { Keys } from "../ui/badge.tsx";
import { Action, Button } from "../ui/button.tsx";
import { deferred } from "../ui/deferred.tsx";
import { useSettled } from "../ui/form.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { sentenceCase } from "../ui/words.ts";
import { Columns } from "./columns.tsx";
import { DeletedTasks } from "./deleted-tasks.tsx";
import { ON_BOARD, PRIORITY_ICONS } from "./marks.tsx";
import { NewTask } from "./new-task.tsx";
import { useBoard } from "./use-board.ts";

// It brings the Markdown renderer, which the board itself does without.
const TaskPanel = deferred(async () => (await import("./task-detail.tsx")).TaskPanel, null);

export default function BoardPage() {
  const { can } = useSession();
  const { task: open } = useParams();
  const [, navigate] = useLocation();
  const search = useSearch();
  const [typed, setTyped] = useTypedParameter("q");
  const given = new URLSearchParams(search);
  const [sprint, assignee, label, priority] = ["sprint", "assignee", "label", "priority"].map(
    (name) => given.get(name) ?? undefined,
  );
  const query = useSettled(typed.trim()) || undefined;
  const board = useBoard({ query, sprint, assignee, label, priority: priority as Priority | undefined });
  const workflow = useTool("get_workflow", {}, ON_BOARD).data;
  const sprints = useTool("list_sprints", {}, { changesWith: ["board."] }).data?.sprints ?? [];
  const [newIn, setNewIn] = useState<string>();
  const [showsDeleted, setShowsDeleted] = useState(false);

  const create = (): void => setNewIn("");
  const clear = (): void => navigate("/board", { replace: true });
  const members = (workflow?.members ?? []).map(({ id, name }): Choice => [id, name]);
  const toolbar = (
    <>
      <SearchBox label="Search tasks" value={typed} onChange={setTyped} />
      <div className="board-filters">
        <Filter name="assignee" choices={[["me", "Me"], ["none", "Nobody"], ...members]} />
        <Filter name="priority" choices={Object.keys(PRIORITY_ICONS).map((one) => [one, sentenceCase(one)])} />
        <Filter name="label" choices={(workflow?.labels ?? []).map((one) => [one, one])} />
        <Filter name="sprint" choices={sprints.map(({ id, name }) => [id, name])} />
        {search && (
          <Button variant="quiet" icon={X} onClick={clear}>
            Clear
          </Button>
        )}
      </div>
    </>
  );
  const actions = can("create_task") && (
    <>
      <span className="inline muted small wide-only board-hint" aria-hidden>
        <Keys keys="shift+→" /> moves a task
      </span>
      <Action title="New task" keys="c" icon={Plus} run={create} />
      <Menu
        label="More for the board"
        items={[{ label: "Deleted tasks", icon: Trash2, run: () => setShowsDeleted(true) }]}
      />
    </>
  );
  const empty =
    search || typed ? (
      <Empty icon={SquareKanban} title="No task matches" action={<Button onClick={clear}>Clear the filters</Button>}>
        Try other words, or fewer filters.
      </Empty>
    ) : (
      <Empty
        icon={SquareKanban}
        title="No tasks yet"
        action={can("create_task") && <Button onClick={create}>Add the first task</Button>}
      >
        Assign a task to an agent, and a branch comes back that respects what the team has decided.
      </Empty>
    );
  return (
    <Page title="Board" actions={actions} toolbar={toolbar}>
      <Loaded query={board.query}>
        {() => (board.columns.some(({ count }) => count > 0) ? <Columns board={board} onCreate={setNewIn} /> : empty)}
      </Loaded>
      {newIn !== undefined && (
        <NewTask defaults={{ column: newIn || undefined, sprint, label }} onClose={() => setNewIn(undefined)} />
      )}
      {showsDeleted && <DeletedTasks onClose={() => setShowsDeleted(false)} />}
      {open && <TaskPanel id={open} onClose={() => navigate(`/board${search}`)} />}
    </Page>
  );
}

type Choice = [value: string, label: string];

function Filter({ name, choices }: { name: string; choices: Choice[] }) {
  const [chosen, choose] = useParameter(name);
  const title = sentenceCase(name);
  const shown = chosen && (choices.find(([value]) => value === chosen)?.[1] ?? chosen);
  const items = choices.map(([value, label]) => ({
    label,
    isChosen: value === chosen,
    run: () => choose(value === chosen ? "" : value),
  }));
  return (
    <Menu label={shown ? `${title}: ${shown}` : title} className={shown ? "button" : "button quiet"} items={items}>
      {shown ? <span className="muted">{title}</span> : title} {shown} <ChevronDown />
    </Menu>
  );
}
