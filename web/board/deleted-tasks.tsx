import { Trash2 } from "lucide-react";
import { useState } from "react";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EndOfList } from "../ui/list.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { ON_BOARD, TaskName } from "./marks.tsx";

const PAGE = 50;

export function DeletedTasks({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Deleted tasks" onClose={onClose}>
      <Tasks offset={0} />
    </Dialog>
  );
}

/** One page of them, followed by the next once the reader comes near. */
function Tasks({ offset }: { offset: number }) {
  const write = useWrite();
  const page = useTool("list_tasks", { deleted: true, limit: PAGE, offset }, ON_BOARD);
  const [wantsMore, setWantsMore] = useState(false);
  return (
    <Loaded query={page}>
      {({ tasks, more }) => (
        <>
          {tasks.map((task) => (
            <div key={task.id} className="inline">
              <TaskName {...task} />
              <span className="grow" />
              <Button
                aria-label={`Restore ${task.id}`}
                onClick={() =>
                  report(write("restore_task", { task_id: task.id }), `${task.id} is back in ${task.column}.`)
                }
              >
                Restore
              </Button>
            </div>
          ))}
          {more && (wantsMore ? <Tasks offset={offset + PAGE} /> : <EndOfList onReach={() => setWantsMore(true)} />)}
          {offset === 0 && tasks.length === 0 && (
            <Empty icon={Trash2} title="No deleted tasks">
              A task that is deleted can be restored here.
            </Empty>
          )}
        </>
      )}
    </Loaded>
  );
}
