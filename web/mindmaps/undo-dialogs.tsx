import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { plural } from "../../src/lib/text.ts";
import { useSession } from "../api/session.ts";
import { report, useTool } from "../api/tools.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { EndOfList } from "../ui/list.tsx";
import { Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import type { BlockedUndo, MapEditor } from "./editor.ts";

const PAGE_SIZE = 30;

/** Asks before an undo or a redo takes later work with it. */
export function ConfirmUndo({ editor, blocked }: { editor: MapEditor; blocked: BlockedUndo }) {
  const [verb, opposite] = blocked.direction === "undo" ? ["Undo", "Redo"] : ["Redo", "Undo"];
  return (
    <Dialog
      title={`${verb} would take later work with it`}
      onClose={() => editor.settle("cancel")}
      footer={
        <>
          <Button type="submit" onClick={() => editor.settle("cancel")}>
            Cancel
          </Button>
          <Button onClick={() => editor.settle("skip")}>Skip this change</Button>
          <Button variant="danger" onClick={() => report(editor.settle("proceed"))}>
            {verb} anyway
          </Button>
        </>
      }
    >
      <p>Since your change:</p>
      <ul className="card">
        {blocked.laterChanges.map((change, place) => (
          <li key={change + String(place)} className="padded lines">
            {change}
          </li>
        ))}
      </ul>
      <p className="muted">
        If you go ahead, {opposite} brings it all back. If you skip, your change stays and the next {verb.toLowerCase()}{" "}
        passes over it.
      </p>
    </Dialog>
  );
}

interface RemovedProps {
  editor: MapEditor;
  onRestored(node: number): void;
}

export function RemovedBranches({ onClose, ...list }: RemovedProps & { onClose(): void }) {
  return (
    <Dialog title="Removed branches" onClose={onClose}>
      <RemovedPage {...list} offset={0} />
    </Dialog>
  );
}

function RemovedPage({ editor, onRestored, offset }: RemovedProps & { offset: number }) {
  const { can } = useSession();
  const [wantsMore, setWantsMore] = useState(false);
  const listed = useTool(
    "list_removed_branches",
    { ...editor.address, limit: PAGE_SIZE, offset },
    { changesWith: ["mindmap."], isForgotten: true },
  );
  const restore = (node: number) => report(editor.restore(node).then(() => onRestored(node)));
  return (
    <Loaded query={listed}>
      {({ branches, has_more: hasMore }) => (
        <>
          {branches.map(({ node, text, size, parent_text: parent, inside, removed_by: by, removed_at: time }) => (
            <div key={node} className="inline">
              <div className="grow">
                <p className="truncate">{text}</p>
                <p className="muted small lines">
                  {plural(size, "node")} below “{parent}”{inside && ", which must come back first"}
                  {time && (
                    <>
                      {" · "}
                      {by}, <Time value={time} />
                    </>
                  )}
                </p>
              </div>
              {can("restore_mindmap") && (
                <Button
                  icon={RotateCcw}
                  aria-label={`Restore ${text}`}
                  disabled={Boolean(inside)}
                  onClick={({ detail }) => detail < 2 && restore(node)}
                >
                  Restore
                </Button>
              )}
            </div>
          ))}
          {hasMore &&
            (wantsMore ? (
              <RemovedPage editor={editor} onRestored={onRestored} offset={offset + PAGE_SIZE} />
            ) : (
              <EndOfList onReach={() => setWantsMore(true)} />
            ))}
          {offset + branches.length === 0 && <p className="muted">Branches that anyone removes are kept here.</p>}
        </>
      )}
    </Loaded>
  );
}
