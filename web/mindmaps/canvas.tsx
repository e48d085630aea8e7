import { type ClipboardEvent, type RefObject, useEffectEvent, useLayoutEffect, useRef } from "react";
import { MAX_TEXT_LENGTH, ROOT } from "../../src/hub/mindmaps/branch.ts";
import { report } from "../api/tools.ts";
import type { Camera } from "./camera.ts";
import { Drawing } from "./drawing.tsx";
import type { MapEditor, Place } from "./editor.ts";
import { useGestures } from "./gestures.ts";
import { handleKey } from "./keys.ts";
import type { Box } from "./layout.ts";
import type { Draft, Editing } from "./use-editing.ts";

interface CanvasProps {
  frame: RefObject<HTMLDivElement | null>;
  tree: RefObject<HTMLDivElement | null>;
  editor: MapEditor;
  editing: Editing;
  camera: Camera;
  mayEdit: boolean;
}

/** Text stays readable when a map opens, even if that shows only a part of it. */
const LEAST_FIRST_SCALE = 0.85;

export function Canvas({ frame, tree, editor, editing, camera, mayEdit }: CanvasProps) {
  const { boxes, selected, draft } = editing;
  const { x, y, scale } = camera.view;
  const transform = { transform: `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})` };
  const { drag, listeners } = useGestures(camera, {
    onTap: editing.select,
    onDrop: mayEdit
      ? ({ id, over }) => editing.move(boxes.get(id), over && ({ [over.side]: over.id } as Place))
      : undefined,
  });
  useSteadyView(editing, camera, tree);

  const onPaste = (event: ClipboardEvent): void => {
    const outline = event.clipboardData.getData("text/plain");
    if (!mayEdit || !selected || !outline.trim()) return;
    editing.unfold([selected.node.id]);
    void report(editor.addOutline(outline, selected.node.id));
  };
  return (
    <div ref={frame} className="map-frame" data-dragging={drag && true} {...listeners}>
      <div
        ref={tree}
        className="map-tree"
        role="tree"
        aria-label="Mind map"
        aria-activedescendant={selected && `node${selected.node.id}`}
        tabIndex={0}
        onKeyDown={(event) => handleKey(event, editing, mayEdit)}
        onDoubleClick={({ target }) =>
          mayEdit && selected && !(target as Element).closest("[data-fold]") && editing.edit(selected)
        }
        onPaste={onPaste}
      >
        <div className="map-plane" style={transform}>
          <Drawing boxes={boxes} camera={camera} selected={selected} drag={drag} onFold={editing.fold} />
        </div>
      </div>
      <div className="map-plane" style={transform}>
        {draft && <DraftField key={draft.id} draft={draft} editing={editing} tree={tree} />}
      </div>
    </div>
  );
}

/** The selected node holds its place on screen while the layout shifts, and is brought into view when it changes. */
function useSteadyView(
  { boxes, boxOf, chosen, selected, draft }: Editing,
  camera: Camera,
  tree: CanvasProps["tree"],
): void {
  const last = useRef<{ anchor: Box | undefined; chosen: number | undefined; typed: string | undefined }>(undefined);
  const follow = useEffectEvent(() => {
    const before = last.current;
    const [was, is] = [before?.anchor, boxOf(before?.anchor?.node.id)];
    if (!before) {
      camera.fit(boxes.values(), LEAST_FIRST_SCALE);
      tree.current?.focus();
    }
    if (was && is && was.y !== is.y) camera.pan({ x: 0, y: (was.y - is.y) * camera.view.scale });
    const hasMoved = before?.chosen !== chosen || before?.typed !== draft?.text || was?.x !== is?.x;
    if (selected && hasMoved) camera.reveal(selected, document.querySelector(".map-details")?.getBoundingClientRect());
    last.current = { anchor: selected ?? boxes.get(ROOT), chosen, typed: draft?.text };
  });
  useLayoutEffect(() => follow(), [boxes, chosen]);
}

function DraftField({ draft, editing, tree }: { draft: Draft; editing: Editing; tree: CanvasProps["tree"] }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const isDone = useRef(false);
  // If someone removes the node meanwhile, the field stays where it was, and what is typed is not lost.
  const lastBox = useRef<Box>(undefined);
  lastBox.current = editing.boxOf(draft.id) ?? lastBox.current;
  const { x, y, width, height, depth = 0 } = lastBox.current ?? {};
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
  }, []);
  const finish = (keeps: boolean): boolean => {
    if (isDone.current) return false;
    isDone.current = true;
    return editing.finish(keeps);
  };
  return (
    <textarea
      ref={field}
      className="map-node"
      aria-label="Text of the node"
      data-level={depth + 1}
      maxLength={MAX_TEXT_LENGTH}
      placeholder="New node"
      value={draft.text}
      style={{ left: x, top: y, width, height }}
      onChange={({ target }) => editing.type(target.value.replaceAll("\n", " "))}
      onBlur={() => finish(true)}
      onKeyDown={(event) => {
        if (!["Enter", "Tab", "Escape"].includes(event.key) || event.nativeEvent.isComposing) return;
        event.preventDefault();
        const isThere = finish(event.key !== "Escape");
        tree.current?.focus();
        if (isThere && event.key === "Tab" && !event.shiftKey) editing.begin({ parent: draft.id });
      }}
    />
  );
}
