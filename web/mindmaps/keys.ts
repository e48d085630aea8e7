import type { KeyboardEvent } from "react";
import { ROOT } from "../../src/hub/mindmaps/branch.ts";
import type { Box } from "./layout.ts";
import type { Editing } from "./use-editing.ts";

export const KEY_HELP: Record<string, [keys: string, what: string][]> = {
  "Get around": [
    ["←+↑+↓+→", "Select another node"],
    ["space", "Fold or unfold"],
    ["/", "Find a node"],
    ["0", "Fit the map. Plus and minus zoom"],
    ["esc", "Deselect, so that Tab leaves the map"],
  ],
  Write: [
    ["tab", "Add a child"],
    ["enter", "Add a sibling, or with Shift one above"],
    ["e", "Edit the text, as F2 does"],
    ["mod+v", "Paste an outline as children"],
    ["n", "Write a note"],
    ["l", "Link a decision, task or file"],
    ["t", "Turn the branch into tasks"],
  ],
  Rearrange: [
    ["alt+↑+↓", "Move among the siblings"],
    ["alt+←+→", "Move out or in a level"],
    ["delete", "Remove the branch"],
    ["mod+z", "Undo your last change"],
    ["mod+shift+z", "Redo it"],
  ],
};

/** The keys that belong to the drawing while it has the focus. Letters are commands, which the palette lists too. */
export function handleKey(event: KeyboardEvent, editing: Editing, mayEdit: boolean): void {
  if (event.ctrlKey || event.metaKey) return;
  const { selected } = editing;
  const key = `${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`;
  const start = key.startsWith("Arrow") ? () => editing.select(ROOT) : undefined;
  const run = selected ? (reading(editing, selected)[key] ?? (mayEdit && writing(editing, selected)[key])) : start;
  if (!run) return;
  event.preventDefault();
  if (!event.repeat || key.includes("Arrow")) run();
}

function reading({ boxes, select, fold }: Editing, box: Box): Record<string, () => void> {
  /** The next node that way which is no deeper, so that the arrows run down a column. */
  const step = (by: 1 | -1): void => {
    const column = [...boxes.values()].filter(
      (one) => one.depth === box.depth || (one.depth < box.depth && (one.isFolded || one.children.length === 0)),
    );
    select((column[column.indexOf(box) + by] ?? box).node.id);
  };
  return {
    ArrowUp: () => step(-1),
    ArrowDown: () => step(1),
    ArrowLeft: () => select((box.parent ?? box).node.id),
    ArrowRight: () => (box.isFolded ? fold(box) : select((box.children[0] ?? box.node).id)),
    Home: () => select(ROOT),
    " ": () => fold(box),
    Escape: () => select(undefined),
  };
}

function writing({ begin, edit, remove, move }: Editing, box: Box): Record<string, () => void> {
  const { node, parent, siblings, place } = box;
  const [previous, next] = [siblings[place - 1], siblings[place + 1]];
  return {
    Tab: () => begin({ parent: node.id }),
    Enter: () => begin(parent ? { after: node.id } : { parent: node.id }),
    "Shift+Enter": () => begin(parent ? { before: node.id } : { parent: node.id }),
    F2: () => edit(box),
    Delete: () => remove(box),
    Backspace: () => remove(box),
    "Alt+ArrowUp": () => move(box, previous && { before: previous.id }),
    "Alt+ArrowDown": () => move(box, next && { after: next.id }),
    "Alt+ArrowLeft": () => move(box, parent?.parent && { after: parent.node.id }),
    "Alt+ArrowRight": () => move(box, previous && { parent: previous.id }),
  };
}
