import {
  CornerDownRight,
  Link2,
  ListPlus,
  ListTodo,
  type LucideIcon,
  Maximize,
  Minus,
  Pencil,
  Plus,
  Redo2,
  StickyNote,
  Trash2,
  Undo2,
} from "lucide-react";
import { useSession } from "../api/session.ts";
import { report } from "../api/tools.ts";
import { IconButton } from "../ui/button.tsx";
import { keyNames, useCommand } from "../ui/commands.ts";
import type { Camera } from "./camera.ts";
import type { MapEditor } from "./editor.ts";
import type { Box } from "./layout.ts";
import type { Editing } from "./use-editing.ts";

const ZOOM_STEP = 1.25;

interface ControlProps {
  title: string;
  icon: LucideIcon;
  /** Binds a command. `shown` only names a key that the drawing handles itself. */
  keys?: string;
  shown?: string;
  /** Absent while there is nothing to do. */
  run: (() => void) | undefined;
}

function Control({ title, icon, keys, shown = keys, run }: ControlProps) {
  useCommand({ title, icon, keys, run: () => run?.() }, run !== undefined);
  return (
    <IconButton
      icon={icon}
      label={title}
      title={shown ? `${title} (${keyNames(shown).join(" ")})` : title}
      disabled={!run}
      onClick={run}
    />
  );
}

interface ControlsProps {
  editor: MapEditor;
  editing: Editing;
  camera: Camera;
  open(dialog: "note" | "link" | "tasks"): void;
}

/** Every key has a button here, which is how a map is edited on a phone. */
export function Controls({ editor, editing, camera, open }: ControlsProps) {
  const { can } = useSession();
  const { selected, begin, edit, remove } = editing;
  const on = (run: (box: Box) => void, when: unknown = true) => (selected && when ? () => run(selected) : undefined);
  const takeBack = (direction: "undo" | "redo", isPossible: boolean | undefined) =>
    isPossible && !editing.draft ? () => void report(editor.takeBack(direction)) : undefined;
  return (
    // The focus stays on the drawing, so that its keys go on working after a click here.
    <div className="map-controls" onMouseDownCapture={(event) => editing.draft || event.preventDefault()}>
      {can("update_mindmap_node") && (
        <fieldset className="floating" aria-label="Edit">
          <Control
            title="Add a child"
            icon={CornerDownRight}
            shown="tab"
            run={on(({ node }) => begin({ parent: node.id }))}
          />
          <Control
            title="Add a sibling"
            icon={ListPlus}
            shown="enter"
            run={on(({ node }) => begin({ after: node.id }), selected?.parent)}
          />
          <Control title="Edit the text" icon={Pencil} keys="e" run={on(edit)} />
          <Control title="Write a note" icon={StickyNote} keys="n" run={on(() => open("note"))} />
          <Control title="Link" icon={Link2} keys="l" run={on(() => open("link"))} />
          <Control title="Turn into tasks" icon={ListTodo} keys="t" run={on(() => open("tasks"), can("create_task"))} />
          <Control title="Remove" icon={Trash2} shown="delete" run={on(remove, selected?.parent)} />
          <Control title="Undo" icon={Undo2} keys="mod+z" run={takeBack("undo", editor.snapshot?.canUndo)} />
          <Control title="Redo" icon={Redo2} keys="mod+shift+z" run={takeBack("redo", editor.snapshot?.canRedo)} />
        </fieldset>
      )}
      <fieldset className="floating map-zoom" aria-label="Zoom">
        <Control title="Zoom out" icon={Minus} keys="-" run={() => camera.zoom(1 / ZOOM_STEP)} />
        <span className="id small">{Math.round(camera.view.scale * 100)}%</span>
        <Control title="Zoom in" icon={Plus} keys="+" run={() => camera.zoom(ZOOM_STEP)} />
        <Control title="Fit the map" icon={Maximize} keys="0" run={() => camera.fit(editing.boxes.values())} />
      </fieldset>
    </div>
  );
}
