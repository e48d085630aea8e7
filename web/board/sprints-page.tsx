import "./charts.css";
import { CalendarRange, CircleCheck, MessageSquareText, Pencil, Play, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { plural } from "../../src/lib/text.ts";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Action } from "../ui/button.tsx";
import { type Fields, FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Select, Textarea } from "../ui/form.tsx";
import { Menu } from "../ui/menu.tsx";
import { Page, Properties } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";
import { useEdits } from "../ui/use-edits.ts";
import { sentenceCase } from "../ui/words.ts";
import { ON_BOARD } from "./marks.tsx";

type Sprint = ResultOf<"list_sprints">["sprints"][number];

const TONES: Record<Sprint["status"], Tone> = { planned: "grey", active: "green", completed: "blue" };
const QUESTIONS = { went_well: "Went well", went_wrong: "Went wrong", action_items: "To do" } as const;

export default function SprintsPage() {
  const mayPlan = useSession().can("create_sprint");
  const listed = useTool("list_sprints", {}, ON_BOARD);
  const [isPlanning, setPlanning] = useState(false);
  // Not in its card, which goes if someone deletes the sprint meanwhile.
  const [lookingBackAt, setLookingBackAt] = useState<Sprint>();
  return (
    <Page
      title="Sprints"
      actions={mayPlan && <Action title="New sprint" keys="c" icon={Plus} run={() => setPlanning(true)} />}
    >
      <Loaded query={listed}>
        {({ sprints }) =>
          sprints.length === 0 ? (
            <Empty icon={CalendarRange} title="No sprints yet">
              {mayPlan ? "Plan one" : "An admin can plan one"}, and then any task can be put in it from its panel.
            </Empty>
          ) : (
            <div className="reading">
              <div className="stack">
                {sprints.map((sprint) => (
                  <SprintCard
                    key={sprint.id}
                    sprint={sprint}
                    sprints={sprints}
                    onLookBack={() => setLookingBackAt(sprint)}
                  />
                ))}
              </div>
            </div>
          )
        }
      </Loaded>
      {isPlanning && <SprintForm onClose={() => setPlanning(false)} />}
      {lookingBackAt && <RetrospectiveForm sprint={lookingBackAt} onClose={() => setLookingBackAt(undefined)} />}
    </Page>
  );
}

function RetrospectiveForm({ sprint: { id, name }, onClose: close }: { sprint: Sprint; onClose(): void }) {
  const write = useWrite();
  const lookBack = ({ text }: Fields) => {
    const notes = Object.fromEntries(Object.keys(QUESTIONS).map((field) => [field, text(field)]));
    return write("create_sprint_retrospective", { sprint_id: id, ...notes });
  };
  return (
    <FormDialog title={`Looking back at ${name}`} submit="Save" onSubmit={lookBack} onClose={close}>
      {Object.entries(QUESTIONS).map(([field, title]) => (
        <Field key={field} label={title}>
          <Textarea name={field} />
        </Field>
      ))}
    </FormDialog>
  );
}

function SprintCard({ sprint, sprints, onLookBack }: { sprint: Sprint; sprints: Sprint[]; onLookBack(): void }) {
  const { id, name, status, goal, task_count: total, finished_count: finished } = sprint;
  const write = useWrite();
  const [form, setForm] = useState<"edit" | "complete" | "delete">();
  const close = (): void => setForm(undefined);
  const become = (next: Sprint["status"]) => () => report(write("update_sprint", { sprint_id: id, status: next }));
  return (
    <section className="card">
      <div className="stack tight padded">
        <div className="inline">
          <h2 className="truncate">{name}</h2>
          <Badge tone={TONES[status]}>{sentenceCase(status)}</Badge>
          <span className="grow" />
          <span className="muted wide-only">
            <Time value={sprint.starts_at} /> {sprint.ends_at && "–"} <Time value={sprint.ends_at} />
          </span>
          {useSession().can("update_sprint") && (
            <Menu
              label={`Manage ${name}`}
              items={[
                status === "active"
                  ? {
                      label: "Complete",
                      icon: CircleCheck,
                      run: finished < total ? () => setForm("complete") : become("completed"),
                    }
                  : { label: status === "planned" ? "Start" : "Reopen", icon: Play, run: become("active") },
                { label: "Edit", icon: Pencil, run: () => setForm("edit") },
                { label: "Add a retrospective", icon: MessageSquareText, run: onLookBack },
                { label: "Delete", icon: Trash2, isDangerous: true, run: () => setForm("delete") },
              ]}
            />
          )}
        </div>
        {goal && <p className="muted">{goal}</p>}
        <div className="inline progress">
          <span className="meter grow">
            <span style={{ width: `${(100 * finished) / (total || 1)}%` }} />
          </span>
          <Link className="link small" href={`/board?sprint=${id}`}>
            {finished} of {total} finished
          </Link>
        </div>
      </div>
      {sprint.retrospectives.map((notes) => (
        <div key={notes.id} className="padded lines">
          <Properties
            of={Object.fromEntries(
              Object.entries(QUESTIONS).map(([field, title]) => [title, notes[field as keyof typeof QUESTIONS]]),
            )}
          />
        </div>
      ))}
      {form === "edit" && <SprintForm sprint={sprint} onClose={close} />}
      {form === "complete" && <Completion sprint={sprint} sprints={sprints} onClose={close} />}
      {form === "delete" && (
        <FormDialog
          title={`Delete ${name}?`}
          submit="Delete"
          isDangerous
          onSubmit={() => write("delete_sprint", { sprint_id: id, confirm: true })}
          onClose={close}
        >
          <p>Its goal, result and retrospectives go for good. Its tasks stay on the board, in no sprint.</p>
        </FormDialog>
      )}
    </section>
  );
}

const STAY = "stay";

/** Completes a sprint that has unfinished tasks, and asks where they go. */
function Completion({ sprint, sprints, onClose }: { sprint: Sprint; sprints: Sprint[]; onClose(): void }) {
  const write = useWrite();
  const { id, name, task_count: total, finished_count: finished } = sprint;
  const open = sprints.filter((one) => one.id !== id && one.status !== "completed").toReversed();
  const options = [
    ...open.map((one) => ({ value: one.id, label: `Carry over to ${one.name}` })),
    { value: STAY, label: `Leave in ${name}` },
    { value: "", label: "Put in no sprint" },
  ];
  const complete = async ({ text }: Fields): Promise<void> => {
    const next = text("carry_over_to");
    const change = { status: "completed", carry_over_to: next === STAY ? undefined : next } as const;
    toast((await write("update_sprint", { sprint_id: id, ...change })).assessment);
  };
  return (
    <FormDialog title={`Complete ${name}`} submit="Complete" onSubmit={complete} onClose={onClose}>
      <p>
        It keeps its result, {finished} of {total} finished, and takes no new tasks.
      </p>
      <Field label={plural(total - finished, "unfinished task")}>
        <Select name="carry_over_to" options={options} />
      </Field>
    </FormDialog>
  );
}

function SprintForm({ sprint, onClose }: { sprint?: Sprint; onClose(): void }) {
  const write = useWrite();
  const { opened, editsIn } = useEdits({
    name: sprint?.name ?? "",
    goal: sprint?.goal ?? "",
    start: sprint?.starts_at ?? "",
    end: sprint?.ends_at ?? "",
  });
  const save = async (form: Fields): Promise<unknown> => {
    const { start, end, ...texts } = await editsIn(form);
    const fields = { ...texts, starts_at: start, ends_at: end };
    return sprint
      ? write("update_sprint", { sprint_id: sprint.id, ...fields })
      : write("create_sprint", { ...fields, name: form.text("name") });
  };
  return (
    <FormDialog title={sprint ? `Edit ${sprint.name}` : "New sprint"} submit="Save" onSubmit={save} onClose={onClose}>
      <Field label="Name">
        <Input name="name" required maxLength={100} defaultValue={opened.name} />
      </Field>
      <Field label="Goal">
        <Textarea name="goal" rows={2} maxLength={2000} defaultValue={opened.goal} />
      </Field>
      <div className="columns">
        <Field label="Starts">
          <Input name="start" type="date" defaultValue={opened.start} />
        </Field>
        <Field label="Ends">
          <Input name="end" type="date" defaultValue={opened.end} />
        </Field>
      </div>
    </FormDialog>
  );
}
