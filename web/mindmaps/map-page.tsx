import "./mindmaps.css";
import { useQuery } from "@tanstack/react-query";
import {
  ChevronsDownUp,
  ChevronsUpDown,
  Download,
  History,
  Keyboard,
  Search,
  SearchX,
  Trash2,
  Upload,
  X,
} from "lucide-react";
import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import { Link, useLocation, useParams } from "wouter";
import { ROOT } from "../../src/hub/mindmaps/branch.ts";
import { callTool } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report } from "../api/tools.ts";
import { sendWrite } from "../api/writes.ts";
import { Action, IconButton } from "../ui/button.tsx";
import { useCommand } from "../ui/commands.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { saveText } from "../ui/local-files.ts";
import { Menu, type MenuItem } from "../ui/menu.tsx";
import { Page, useParameter } from "../ui/page.tsx";
import { Empty, isMissing, Loaded, Notice } from "../ui/states.tsx";
import { toast } from "../ui/toast.tsx";
import { useCamera } from "./camera.ts";
import { Canvas } from "./canvas.tsx";
import { Controls } from "./controls.tsx";
import { Details } from "./details.tsx";
import { EditNote, ImportOutline, KeyHelp, MakeTasks } from "./dialogs.tsx";
import { MapEditor, type MapNode, type Snapshot } from "./editor.ts";
import { LinkPicker, NodePicker } from "./pickers.tsx";
import { ConfirmUndo, RemovedBranches } from "./undo-dialogs.tsx";
import { useEditing } from "./use-editing.ts";

type DialogName = "note" | "link" | "tasks" | "import" | "find" | "keys" | "removed" | "delete";

export default function MapPage() {
  const { map = "" } = useParams<{ map: string }>();
  return <LiveMap key={map} map={map} />;
}

function LiveMap({ map }: { map: string }) {
  const { project } = useSession();
  const [editor] = useState(() => new MapEditor(project.id, map));
  const snapshot = useSyncExternalStore(editor.subscribe, () => editor.snapshot);
  const synced = useQuery({
    queryKey: ["mindmap", editor.address],
    // Nodes are measured in the font that they are drawn in.
    queryFn: () => Promise.all([editor.sync(), document.fonts.load("13px Inter").catch(() => {})]).then(() => true),
    gcTime: 0,
    refetchOnMount: "always",
    meta: { changesWith: ["mindmap."] },
  });
  if (isMissing(synced)) {
    const deletedMaps = (
      <Link className="button" href="/maps?view=deleted">
        See the deleted maps
      </Link>
    );
    return (
      <Empty icon={SearchX} title="Not found" action={deletedMaps}>
        {synced.error?.message}
      </Empty>
    );
  }
  return <Loaded query={synced}>{() => snapshot && <OpenMap editor={editor} {...snapshot} />}</Loaded>;
}

function OpenMap({ editor, name, nodes, isSaving, blocked, unsaved }: Snapshot & { editor: MapEditor }) {
  const { can } = useSession();
  const [, navigate] = useLocation();
  const [start] = useParameter("node");
  const [frame, tree] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const camera = useCamera(frame);
  const editing = useEditing(editor, nodes, Number(start) || ROOT);
  // A dialog keeps its node, even if someone else removes that meanwhile.
  const [dialog, setDialog] = useState<{ name: DialogName; node: MapNode }>();
  const { selected } = editing;
  const mayEdit = can("update_mindmap_node");
  const open = (wanted: DialogName): void => {
    // Closing a dialog gives the focus back to where it was.
    tree.current?.focus();
    setDialog({ name: wanted, node: selected?.node ?? (nodes.get(ROOT) as MapNode) });
  };
  const onNode = dialog && { editor, node: dialog.node, onClose: () => setDialog(undefined) };
  useWarningOnLeave(isSaving || unsaved.length > 0 || Boolean(editing.draft?.text));

  const exported = (syntax: "markdown" | "mermaid", ending: string) => () =>
    report(
      callTool("export_mindmap", { ...editor.address, as: syntax }).then(({ outline }) =>
        saveText(name + ending, outline),
      ),
    );
  const remove = async (): Promise<void> => {
    await sendWrite("delete_mindmap", editor.address);
    navigate("/maps");
    toast("Deleted. You can restore it from the list.");
  };
  const items = [
    { label: "Fold everything", icon: ChevronsDownUp, run: () => editing.foldAll(true) },
    { label: "Unfold everything", icon: ChevronsUpDown, run: () => editing.foldAll(false) },
    mayEdit && { label: "Import an outline…", icon: Upload, run: () => open("import") },
    { label: "Export as Markdown", icon: Download, run: exported("markdown", ".md") },
    { label: "Export as Mermaid", icon: Download, run: exported("mermaid", ".mmd") },
    { label: "Removed branches…", icon: History, run: () => open("removed") },
    { label: "Keys for the map", icon: Keyboard, run: () => open("keys") },
  ];

  return (
    <Page
      title={name}
      parent={{ title: "Mind maps", href: "/maps", keepsEscape: true }}
      actions={
        <>
          <span className="map-status id small wide-only" data-saving={isSaving}>
            Saving…
          </span>
          <Action title="Find" keys="/" variant="quiet" icon={Search} run={() => open("find")} />
          <Menu
            label="More"
            items={[
              ...items,
              mayEdit && { label: "Delete the map", icon: Trash2, isDangerous: true, run: () => open("delete") },
            ]}
          />
        </>
      }
    >
      {items.map((item) => item && <InPalette key={item.label} {...item} />)}
      {dialog?.name === "delete" && (
        <FormDialog
          title="Delete this map?"
          submit="Delete"
          isDangerous
          onSubmit={remove}
          onClose={() => setDialog(undefined)}
        >
          <p>
            <strong>{name}</strong> closes for everyone. It can be restored from the list of maps.
          </p>
        </FormDialog>
      )}
      <div className="map-stage">
        <Canvas frame={frame} tree={tree} editor={editor} editing={editing} camera={camera} mayEdit={mayEdit} />
        <Controls editor={editor} editing={editing} camera={camera} open={open} />
        {(selected?.node.note || selected?.node.links) && <Details editor={editor} node={selected.node} />}
        <div className="map-notices">
          {mayEdit && editing.boxes.size === 1 && (
            <p className="muted wide-only">Press Tab to add a child, Enter to add a sibling, or paste an outline.</p>
          )}
          {unsaved.map(({ id, text, reason }) => (
            <div key={id} className="floating inline">
              <Notice tone="red">
                {reason} You wrote: <strong>{text}</strong>
              </Notice>
              <IconButton icon={X} label="Dismiss" onClick={() => editor.dismiss(id)} />
            </div>
          ))}
        </div>
      </div>
      {onNode && dialog.name === "note" && <EditNote {...onNode} />}
      {onNode && dialog.name === "tasks" && <MakeTasks {...onNode} />}
      {onNode && dialog.name === "import" && <ImportOutline {...onNode} />}
      {onNode && dialog.name === "keys" && <KeyHelp onClose={onNode.onClose} />}
      {onNode && dialog.name === "removed" && (
        <RemovedBranches editor={editor} onRestored={editing.show} onClose={onNode.onClose} />
      )}
      {blocked && <ConfirmUndo editor={editor} blocked={blocked} />}
      {onNode && dialog.name === "find" && (
        <NodePicker nodes={nodes} onChoose={editing.show} onClose={onNode.onClose} />
      )}
      {onNode && dialog.name === "link" && (
        <LinkPicker onChoose={(ref) => report(editor.link(dialog.node.id, ref, true))} onClose={onNode.onClose} />
      )}
    </Page>
  );
}

function InPalette({ label, icon, run }: MenuItem) {
  useCommand({ title: label, icon, run });
  return null;
}

function useWarningOnLeave(isWanted: boolean): void {
  useEffect(() => {
    if (!isWanted) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isWanted]);
}
