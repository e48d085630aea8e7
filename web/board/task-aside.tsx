import { Bot, CircleCheck, CircleHelp, Hourglass, Plus, UserRound, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import type { Priority } from "../../src/hub/board/workflow.ts";
import { numberIn } from "../../src/record/decisions/decision.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, report, useTool, useWrite } from "../api/tools.ts";
import { DecisionName } from "../decisions/status.tsx";
import { Avatar, Badge } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input } from "../ui/form.tsx";
import { Menu, type MenuItem } from "../ui/menu.tsx";
import { Properties, Section } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";
import { dollars, duration } from "./amounts.ts";
import { agreesToAssign, agreesToMove } from "./ending-runs.ts";
import { ForgeLink, PullRequest } from "./forge-links.tsx";
import { ON_BOARD, PRIORITY_ICONS, PriorityMark, STATUS_MARKS, StatusMark } from "./marks.tsx";
import type { Detail } from "./task-detail.tsx";

export function TaskAside({ task, author, usage, blockers }: Detail) {
  const write = useWrite();
  const { columns = [], members = [] } = useTool("get_workflow", {}, ON_BOARD).data ?? {};
  const sprints = useTool("list_sprints", {}, { changesWith: ["board."] }).data?.sprints ?? [];
  const named = { task_id: task.id };
  const assigned = task.assignees.map(({ id }) => id);

  const columnItems = columns.map((column) => ({
    label: column.name,
    icon: STATUS_MARKS[column.status].icon,
    isChosen: column.id === task.column_id,
    run: () => agreesToMove(task, column) && report(write("move_task", { ...named, column: column.id })),
  }));
  const priorityItems = Object.entries(PRIORITY_ICONS).map(([priority, icon]) => ({
    label: sentenceCase(priority),
    icon,
    isChosen: priority === task.priority,
    run: () => report(write("update_task", { ...named, priority: priority as Priority })),
  }));
  const toggleAssignee = (id: string): void => {
    const [add, remove] = [id !== "none", assigned.includes(id)];
    const after = remove ? assigned.filter((one) => one !== id) : [...assigned, id];
    if (agreesToAssign(task, add ? after : []))
      void report(write("assign_task", { ...named, user_ids: [id], add, remove }));
  };
  const memberItems = [{ id: "none", name: "Nobody", kind: undefined }, ...members].map(({ id, name, kind }) => ({
    label: name,
    icon: kind === "agent" ? Bot : kind ? UserRound : X,
    isChosen: assigned.includes(id),
    run: () => toggleAssignee(id),
  }));
  const offered = sprints.filter(({ id, status }) => status !== "completed" || id === task.sprint_id);
  const sprintItems = [{ id: "", name: "None" }, ...offered].map(({ id, name }) => ({
    label: name,
    isChosen: id === task.sprint_id,
    run: () => report(write("update_task", { ...named, sprint_id: id })),
  }));
  const [first] = task.assignees;
  const assignees = task.assignees.map(({ name }) => name).join(", ") || "Nobody";

  return (
    <aside aria-label="About this task">
      <Properties
        of={{
          Column: (
            <Picker name="Column" value={task.column} items={columnItems}>
              <StatusMark status={task.status} />
            </Picker>
          ),
          Assignee: (
            <Picker name="Assignee" value={assignees} items={memberItems}>
              {first && <Avatar name={first.name} isAgent={first.kind === "agent"} />}
            </Picker>
          ),
          Priority: (
            <Picker name="Priority" value={sentenceCase(task.priority)} items={priorityItems}>
              <PriorityMark priority={task.priority} />
            </Picker>
          ),
          Sprint: sprints.length > 0 && (
            <Picker
              name="Sprint"
              value={sprints.find(({ id }) => id === task.sprint_id)?.name ?? "None"}
              items={sprintItems}
            />
          ),
          Labels: task.labels.length > 0 && (
            <span className="task-badges">
              {task.labels.map((label) => (
                <Badge key={label}>{label}</Badge>
              ))}
            </span>
          ),
          Due: task.due_date && <Time value={task.due_date} />,
          "Part of": task.parent_id && (
            <Link className="link" href={`/board/${task.parent_id}`}>
              {task.parent_id}
            </Link>
          ),
          Specs:
            task.spec_links.length > 0 &&
            task.spec_links.map((name) => (
              <p key={name}>
                <Link className="link" href={`/specs/changes/${name}`}>
                  {name}
                </Link>
              </p>
            )),
          Repository: task.repository && <code>{task.repository}</code>,
          Branch: task.branch && <code>{task.branch}</code>,
          "Pull request": task.pull_request && <PullRequest {...task.pull_request} />,
          Issue: task.issue && <ForgeLink url={task.issue} number={/\/(\d+)\/?$/.exec(task.issue)?.[1]} />,
          Cost: usage.cost_usd > 0 && `${dollars(usage.cost_usd)} in ${duration(usage.duration_ms)}`,
          Author: author.name,
        }}
      />
      <Relations
        title="Waits for"
        field="A task or an open question"
        hint={`Such as ${task.id.replace(/\d+$/, "3")} or Q7. Agents leave this task alone until that has ended.`}
        change={(on, remove) => write("block_task", { ...named, on: [on], remove })}
        items={blockers.map(({ kind, id, title, open }) => ({
          id,
          href: kind === "task" ? `/board/${id}` : `/questions/${id}`,
          content: (
            <>
              {!open ? (
                <CircleCheck data-tone="green" role="img" aria-label="Ended" />
              ) : kind === "task" ? (
                <Hourglass data-tone="amber" />
              ) : (
                <CircleHelp data-tone="amber" />
              )}
              <span className="clamp">
                <span className="id">{id}</span> {title}
              </span>
            </>
          ),
        }))}
      />
      <Relations
        title="Decisions"
        field="A decision that governs it"
        hint="Such as D12."
        change={(decision, remove) => write("link_task_decision", { ...named, decision, remove })}
        items={task.decisions.map((id) => ({ id, href: `/decisions/${numberIn(id)}`, content: <Decision id={id} /> }))}
      />
      {task.proposed_decisions.length > 0 && (
        <Section title="Proposed by its runs">
          <div className="links">
            {task.proposed_decisions.map((id) => (
              <Link key={id} href={`/decisions/${numberIn(id)}`}>
                <Decision id={id} />
              </Link>
            ))}
          </div>
        </Section>
      )}
    </aside>
  );
}

function Picker({
  name,
  value,
  items,
  children,
}: {
  name: string;
  value: string;
  items: MenuItem[];
  children?: ReactNode;
}) {
  const content = (
    <>
      {children}
      <span className="truncate">{value}</span>
    </>
  );
  if (!useSession().can("update_task") || items.length === 0) return <span className="picker">{content}</span>;
  return (
    <Menu label={`${name}: ${value}`} className="picker" items={items}>
      {content}
    </Menu>
  );
}

function Decision({ id }: { id: string }) {
  const { data } = useTool("show_decision", { decision: id }, ON_RECORD);
  return data ? <DecisionName {...data.decision} /> : <span className="id">{id}</span>;
}

interface RelationsProps {
  title: string;
  field: string;
  hint: string;
  items: { id: string; href: string; content: ReactNode }[];
  change(id: string, remove: boolean): Promise<unknown>;
}

function Relations({ title, field, hint, items, change }: RelationsProps) {
  const mayEdit = useSession().can("update_task");
  const [isAdding, setAdding] = useState(false);
  if (!mayEdit && items.length === 0) return null;
  const add = mayEdit && <IconButton icon={Plus} label={`${title}: add`} onClick={() => setAdding(true)} />;
  return (
    <Section title={title} actions={add}>
      {items.map(({ id, href, content }) => (
        <div key={id} className="relation">
          <div className="links grow">
            <Link href={href}>{content}</Link>
          </div>
          {mayEdit && <IconButton icon={X} label={`Remove ${id}`} onClick={() => report(change(id, true))} />}
        </div>
      ))}
      {isAdding && (
        <FormDialog
          title={title}
          submit="Add"
          onSubmit={({ text }) => change(text("id"), false)}
          onClose={() => setAdding(false)}
        >
          <Field label={field} hint={hint}>
            <Input name="id" required />
          </Field>
        </FormDialog>
      )}
    </Section>
  );
}
