import { keepPreviousData, useQueries } from "@tanstack/react-query";
import { useRef, useState } from "react";
import type { TaskView } from "../../src/hub/board/view.ts";
import { callTool, type InputOf, type ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { ON_BOARD } from "./marks.tsx";

export type Filters = Omit<InputOf<"get_board">, "limit">;
export type BoardColumn = ResultOf<"get_board">["columns"][number];

/** Without `after`, the top of the column. */
export interface Spot {
  column: string;
  after?: string;
}

type Move = Spot & { task: TaskView };

/** About a screenful, so that a board of thousands opens as fast as a small one. */
const FIRST_PAGE = 15;
const PAGE = 50;

/** The board as far as it has been scrolled, with moves shown before the hub has answered. */
export function useBoard(filters: Filters) {
  const project = useSession().project.id;
  const write = useWrite();
  const query = useTool("get_board", { ...filters, limit: FIRST_PAGE }, { ...ON_BOARD, keepPrevious: true });
  const view = JSON.stringify(filters);
  const [asked, setAsked] = useState<{ view: string; column: string; offset: number }[]>([]);
  const wanted = asked.filter((page) => page.view === view);
  const pages = useQueries({
    queries: wanted.map(({ column, offset }) => {
      const input = { ...filters, project, column, offset, limit: PAGE };
      const meta = { changesWith: ON_BOARD.changesWith };
      const queryFn = () => callTool("list_tasks", input);
      return { queryKey: ["list_tasks", input], queryFn, meta, placeholderData: keepPreviousData };
    }),
  });
  const [moves, setMoves] = useState<Move[]>([]);
  const lastMove = useRef(Promise.resolve());

  // Pages are read at different moments, so one may still hold a task that has moved on.
  const seen = new Set(query.data?.columns.flatMap(({ tasks }) => tasks.map(({ id }) => id)));
  const loaded = (query.data?.columns ?? []).map((column) => {
    const more = pages.flatMap((page, at) => (wanted[at]?.column === column.id && page.data?.tasks) || []);
    return { ...column, tasks: [...column.tasks, ...more.filter(({ id }) => !seen.has(id) && seen.add(id))] };
  });

  const nextPageOf = (column: string) => {
    const offset = FIRST_PAGE + PAGE * wanted.filter((page) => page.column === column).length;
    return { view, column, offset };
  };

  return {
    query,
    columns: moves.reduce(withMove, loaded),
    loadMore(column: string): void {
      if (pages.some(({ isPending }) => isPending)) return;
      const page = nextPageOf(column);
      if (page.offset < (loaded.find(({ id }) => id === column)?.count ?? 0)) setAsked([...wanted, page]);
    },
    move(task: TaskView, spot: Spot): void {
      const move = { ...spot, task };
      setMoves((pending) => [...pending, move]);
      // Below the last card that is loaded, it would vanish once the hub has answered.
      const page = nextPageOf(spot.column);
      const tasks = loaded.find(({ id }) => id === spot.column)?.tasks ?? [];
      if (tasks.findIndex(({ id }) => id === spot.after) + 1 >= page.offset) setAsked([...wanted, page]);
      // One at a time, so that quick moves from the keyboard land in the order they were made.
      lastMove.current = lastMove.current.then(async () => {
        await report(write("move_task", { task_id: task.id, ...spot, top: !spot.after }));
        setMoves((pending) => pending.filter((one) => one !== move));
      });
    },
  };
}

function withMove(columns: BoardColumn[], { task, column: target, after }: Move): BoardColumn[] {
  return columns.map((column) => {
    const tasks = column.tasks.filter(({ id }) => id !== task.id);
    if (column.id === target) tasks.splice(tasks.findIndex(({ id }) => id === after) + 1, 0, task);
    return { ...column, tasks, count: column.count + tasks.length - column.tasks.length };
  });
}
