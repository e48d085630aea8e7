import type { UseQueryResult } from "@tanstack/react-query";
import "./task.css";
import { ListTree, Pencil, SearchX, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Attachments } from "../drive/attachments.tsx";
import { INBOX } from "../inbox/items.tsx";
import type { Tone } from "../ui/badge.tsx";
import { Action, Button } from "../ui/button.tsx";
import { startCommand } from "../ui/command-line.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { Dialog, FormDialog } from "../ui/dialog.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, Section } from "../ui/page.tsx";
import { Empty, isMissing, Loaded, Notice } from "../ui/states.tsx";
import { ClaimPill } from "./card.tsx";
import { EditTask } from "./edit-task.tsx";
import { warningOfRun } from "./ending-runs.ts";
import { TaskName } from "./marks.tsx";
import { NewTask } from "./new-task.tsx";
import { TaskAside } from "./task-aside.tsx";
import { Timeline, UnsentComment } from "./timeline.tsx";

export type Detail = ResultOf<"get_task">;

/** The reasons that need someone to act. The others are only for information. */
const TONES: Record<string, Tone> = {
  set_aside: "red",
  blocked: "amber",
  no_agent: "amber",
  other_repository: "amber",
  paused: "amber",
  answered: "blue",
  human_column: "blue",
};

export function TaskPanel({ id, onClose }: { id: string; onClose(): void }) {
  const query = useTool("get_task", { task_id: id });
  const isGone = isMissing(query);
  return (
    <Dialog
      title={id}
      size="panel"
      actions={query.data && !isGone && <Actions {...query.data} onGone={onClose} />}
      onClose={onClose}
    >
      <div className="task">
        <LoadedTask id={id} query={query} />
      </div>
    </Dialog>
  );
}

export function InboxTask({ id }: { id: string }) {
  const query = useTool("get_task", { task_id: id });
  const isGone = isMissing(query);
  return (
    <Page title={id} parent={INBOX} actions={query.data && !isGone && <Actions {...query.data} />}>
      <LoadedTask id={id} query={query} />
    </Page>
  );
}

function LoadedTask({ id, query }: { id: string; query: UseQueryResult<Detail> }) {
  if (!isMissing(query)) return <Loaded query={query}>{(detail) => <Body key={id} {...detail} />}</Loaded>;
  return (
    <>
      <Empty icon={SearchX} title="Not found">
        {query.error?.message} Those that can be restored are under Deleted tasks, in the board's menu.
      </Empty>
      <UnsentComment id={id} />
    </>
  );
}

function Body(detail: Detail) {
  const { task, subtasks } = detail;
  return (
    <div className="with-aside task-body">
      <article className="reading">
        <div className="stack">
          <h2 className="title">{task.title}</h2>
          <Standing {...detail} />
          {task.description && <Markdown>{task.description}</Markdown>}
        </div>
        {subtasks.length > 0 && (
          <Section title="Subtasks">
            <div className="links">
              {subtasks.map((subtask) => (
                <Link key={subtask.id} href={`/board/${subtask.id}`}>
                  <TaskName {...subtask} />
                </Link>
              ))}
            </div>
          </Section>
        )}
        <Attachments task={task.id} />
        <Timeline {...detail} />
      </article>
      <TaskAside {...detail} />
    </div>
  );
}

/** Who is working on it, or why nobody is, with the way on from there. */
function Standing({ task, pickup: { code, reason, agent, agent_email: email } }: Detail) {
  const { can, project } = useSession();
  const write = useWrite();
  const columns = useTool("get_workflow", {}, { changesWith: ["board."] }).data?.columns ?? [];
  const named = { task_id: task.id };
  if (code === "finished" || code === "assigned_to_person") return null;
  if (task.claim) {
    return (
      <div className="inline">
        <ClaimPill claim={task.claim} />
        {can("release_task") && (
          <Button variant="quiet" onClick={() => report(write("release_task", named))}>
            {task.claim.run_id ? "Stop the run" : "Release"}
          </Button>
        )}
      </div>
    );
  }
  if (email) {
    return (
      <>
        <Notice tone="amber">
          No supervisor is running for “{agent}”. Start one in a checkout where it signed in.
        </Notice>
        <CopyBlock label="the command" text={startCommand(email, project.id)} />
      </>
    );
  }
  const onward = columns.slice(columns.findIndex(({ id }) => id === task.column_id) + 1);
  const next = onward.find(({ status }) => status !== "cancelled");
  const moveOn = () => report(write("move_task", { ...named, column: next?.id ?? "" }), `Moved ${task.id}.`);
  return (
    <Notice tone={TONES[code]}>
      <div className="inline wrap">
        <span className="standing">{reason}</span>
        {code === "set_aside" && can("update_task") && (
          <Button onClick={() => report(write("update_task", { ...named, resume: true }))}>Resume</Button>
        )}
        {code === "human_column" && next && can("move_task") && <Button onClick={moveOn}>Move to {next.name}</Button>}
      </div>
    </Notice>
  );
}

function Actions({ task, onGone }: Detail & { onGone?(): void }) {
  const { can } = useSession();
  const write = useWrite();
  const [form, setForm] = useState<"edit" | "subtask" | "delete">();
  const close = (): void => setForm(undefined);
  const warning = warningOfRun(task, "Deleting it");
  if (!can("update_task")) return null;
  return (
    <>
      <Action title="Edit" keys="e" icon={Pencil} variant="quiet" run={() => setForm("edit")} />
      <Menu
        label={`More for ${task.id}`}
        items={[
          !task.parent_id && { label: "Add a subtask", icon: ListTree, run: () => setForm("subtask") },
          { label: "Delete", icon: Trash2, isDangerous: true, run: () => setForm("delete") },
        ]}
      />
      {form === "edit" && <EditTask task={task} onClose={close} />}
      {form === "subtask" && <NewTask defaults={{ parent: task.id, sprint: task.sprint_id }} onClose={close} />}
      {form === "delete" && (
        <FormDialog
          title={`Delete ${task.id}?`}
          submit="Delete"
          isDangerous
          onSubmit={() => write("delete_task", { task_id: task.id, confirm: true }).then(onGone)}
          onClose={close}
        >
          <p>It leaves the board. You can bring it back from Deleted tasks, in the board's menu.</p>
          {warning && <Notice tone="amber">{warning}</Notice>}
        </FormDialog>
      )}
    </>
  );
}
