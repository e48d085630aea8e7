import {
  type CollisionDetection,
  DndContext,
  type DragMoveEvent,
  DragOverlay,
  useDraggable,
  useDroppable,
} from "@dnd-kit/core";
import { Bot, Plus, UserRound } from "lucide-react";
import { Fragment, type KeyboardEvent, useState } from "react";
import { flushSync } from "react-dom";
import { Link } from "wouter";
import { useSearch } from "wouter/use-browser-location";
import type { TaskView } from "../../src/hub/board/view.ts";
import { useSession } from "../api/session.ts";
import { Badge } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { EndOfList } from "../ui/list.tsx";
import { CardContent } from "./card.tsx";
import { agreesToMove } from "./ending-runs.ts";
import { StatusMark } from "./marks.tsx";
import { useDragSensors } from "./sensors.ts";
import type { BoardColumn, Spot, useBoard } from "./use-board.ts";

type Board = ReturnType<typeof useBoard>;

const STEPS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const UNANNOUNCED = { onDragStart: () => "", onDragOver: () => "", onDragEnd: () => "", onDragCancel: () => "" };

export function Columns({ board, onCreate }: { board: Board; onCreate(column: string): void }) {
  const { columns } = board;
  const mayMove = useSession().can("move_task");
  const sensors = useDragSensors();
  const [dragged, setDragged] = useState<TaskView>();
  const [spot, setSpot] = useState<Spot>();
  const [announcement, announce] = useState("");

  const move = (task: TaskView, to: Spot): void => {
    const column = columns.find(({ id }) => id === to.column);
    if (!column || !agreesToMove(task, column)) return;
    const { name, tasks } = column;
    const at = tasks.findIndex(({ id }) => id === task.id);
    if (at >= 0 && tasks[at - 1]?.id === to.after) return;
    board.move(task, to);
    announce(`${task.id} moved to ${name}, ${to.after ? `below ${to.after}` : "at the top"}.`);
  };
  const onKeyDown = (event: KeyboardEvent, task: TaskView, left: number, top: number): void => {
    const [across, down] = STEPS[event.key] ?? [];
    if (across === undefined || down === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (!event.shiftKey) {
      const onward = across < 0 ? columns.slice(0, left).reverse() : columns.slice(left + Math.abs(across));
      const tasks = onward.find((one) => one.tasks.length > 0)?.tasks ?? [];
      cardOf(tasks[Math.min(top + down, tasks.length - 1)]?.id)?.focus();
      return;
    }
    const column = columns[left + across];
    if (!column || !mayMove) return;
    const others = column.tasks.filter(({ id }) => id !== task.id);
    flushSync(() => move(task, { column: column.id, after: others[Math.min(top + down, others.length) - 1]?.id }));
    // A card that changes columns is a new element.
    cardOf(task.id)?.focus({ preventScroll: true });
    cardOf(task.id)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const letGo = (): void => {
    setDragged(undefined);
    setSpot(undefined);
  };

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={spotUnderPointer}
      accessibility={{ announcements: UNANNOUNCED }}
      autoScroll={{ threshold: { x: 0.08, y: 0.12 } }}
      onDragStart={({ active }) => setDragged(active.data.current as TaskView)}
      onDragMove={(event) => {
        const next = spotOf(event);
        if (next?.column !== spot?.column || next?.after !== spot?.after) setSpot(next);
      }}
      onDragEnd={(event) => {
        const to = spotOf(event);
        if (dragged && to) move(dragged, to);
        letGo();
      }}
      onDragCancel={letGo}
    >
      <div className="board" data-scrolls="board" data-dragging={dragged !== undefined}>
        {columns.map((column, left) => (
          <Column key={column.id} column={column} spot={spot} onCreate={onCreate} onEnd={board.loadMore}>
            {column.tasks.map((task, top) => (
              <Fragment key={task.id}>
                <Card task={task} mayMove={mayMove} onKeyDown={(event) => onKeyDown(event, task, left, top)} />
                {spot?.after === task.id && <div className="drop-line" />}
              </Fragment>
            ))}
          </Column>
        ))}
      </div>
      <p id="board-keys" hidden>
        The arrow keys go from task to task. With Shift they move this one.
      </p>
      <p className="unseen" role="status">
        {announcement}
      </p>
      <DragOverlay dropAnimation={null}>
        {dragged && (
          <div className="task-card lifted">
            <CardContent task={dragged} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}

interface ColumnProps {
  column: BoardColumn;
  spot: Spot | undefined;
  onCreate(column: string): void;
  onEnd(column: string): void;
  children: React.ReactNode;
}

function Column({ column, spot, onCreate, onEnd, children }: ColumnProps) {
  const { id, name, status, owner, human, count, tasks } = column;
  const { setNodeRef } = useDroppable({ id });
  const isOver = spot?.column === id;
  return (
    <section className="board-column" aria-label={name} data-column={id} data-over={isOver}>
      <header className="inline">
        <StatusMark status={status} />
        <h2 className="truncate">{name}</h2>
        <span className="id grow">{count}</span>
        {owner && (
          <Badge title={`Agents whose function is ${owner} take its unassigned tasks`}>
            <Bot /> {owner}
          </Badge>
        )}
        {human && (
          <Badge title="Only a person can move a task out">
            <UserRound /> Human
          </Badge>
        )}
        {useSession().can("create_task") && (
          <IconButton icon={Plus} label={`New task in ${name}`} onClick={() => onCreate(id)} />
        )}
      </header>
      <div className="board-cards" data-scrolls={`column ${id}`}>
        <div ref={setNodeRef}>
          {isOver && !spot.after && <div className="drop-line" />}
          {children}
          {tasks.length < count && <EndOfList onReach={() => onEnd(id)} />}
        </div>
      </div>
    </section>
  );
}

function Card({
  task,
  mayMove,
  onKeyDown,
}: {
  task: TaskView;
  mayMove: boolean;
  onKeyDown(event: KeyboardEvent): void;
}) {
  const { setNodeRef, listeners, isDragging } = useDraggable({ id: task.id, data: task, disabled: !mayMove });
  const filters = useSearch();
  return (
    <Link
      ref={setNodeRef}
      href={`/board/${task.id}${filters}`}
      className="task-card"
      draggable={false}
      aria-describedby={mayMove ? "board-keys" : undefined}
      data-row
      data-task={task.id}
      data-dragged={isDragging}
      {...listeners}
      onKeyDown={onKeyDown}
    >
      <CardContent task={task} />
    </Link>
  );
}

function cardOf(id: string | undefined): HTMLElement | null {
  return document.querySelector(`[data-task="${id}"]`);
}

/** Measured as it is asked, since columns scroll and change while a task is in the air. */
const spotUnderPointer: CollisionDetection = ({ pointerCoordinates: pointer, active }) => {
  const under = pointer && document.elementsFromPoint(pointer.x, pointer.y).find((one) => one.matches("[data-column]"));
  if (!(under instanceof HTMLElement) || !pointer) return [];
  const above = [...under.querySelectorAll<HTMLElement>("[data-task]")].findLast((card) => {
    const { top, height } = card.getBoundingClientRect();
    return card.dataset.task !== active.id && top + height / 2 < pointer.y;
  });
  const column = under.dataset.column ?? "";
  return [{ id: column, data: { column, after: above?.dataset.task } }];
};

function spotOf({ collisions }: DragMoveEvent): Spot | undefined {
  return collisions?.[0]?.data as Spot | undefined;
}
