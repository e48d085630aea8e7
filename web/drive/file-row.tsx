import { Download, FolderInput, RotateCcw, Trash2 } from "lucide-react";
import { type DragEvent, useState } from "react";
import { useSearch } from "wouter/use-browser-location";
import { sizeText } from "../../src/hub/drive/size.ts";
import { useSession } from "../api/session.ts";
import { report, useWrite } from "../api/tools.ts";
import { Button } from "../ui/button.tsx";
import { Highlight } from "../ui/highlight.tsx";
import { Row } from "../ui/list.tsx";
import { Menu } from "../ui/menu.tsx";
import { Time } from "../ui/time.tsx";
import { MoveFile, PurgeFile } from "./dialogs.tsx";
import { bytesUrl, type DriveFile, FileIcon, fileHref, folderHref } from "./files.tsx";

const DRAGGED = "application/x-precedent-file";

/** Makes an element a place to drop a row on, which moves that file into the folder. */
export function useFolderTarget(path: string) {
  const write = useWrite();
  const [isOver, setOver] = useState(false);
  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes(DRAGGED)) return;
    event.preventDefault();
    setOver(event.type === "dragover");
  };
  const onDrop = (event: DragEvent): void => {
    hover(event);
    const file = event.dataTransfer.getData(DRAGGED);
    if (file) void report(write("move_file", { file, to: `${path}/` }), `Moved to ${path || "the top"}`);
  };
  return { "data-target": isOver || undefined, onDragOver: hover, onDragLeave: hover, onDrop };
}

/** With `words` it is a search's hit, which like an entry of the trash shows its whole path. */
export function FileRow({ file, words }: { file: DriveFile & { excerpt?: string }; words?: string[] }) {
  const { can, project } = useSession();
  const write = useWrite();
  const search = useSearch();
  const target = useFolderTarget(file.path);
  const [dialog, setDialog] = useState<"move" | "purge">();
  const [isTrashed, isFolder, mayWrite] = [file.trashed_at !== null, file.kind === "folder", can("move_file")];
  const href = isFolder ? folderHref(file.path) : fileHref(file.id, search);
  const trash = () => report(write("delete_file", { file: file.id }), `${file.name} is in the trash`);
  const restore = () =>
    report(
      write("restore_file", { file: file.id }).catch((error) => {
        if (error.code === "exists") setDialog("move");
        throw error;
      }),
      `Restored ${file.name}`,
    );
  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: dragging and Delete are short cuts to its menu */}
      <div
        className="file-row"
        {...(isFolder && !isTrashed && mayWrite && target)}
        onDragStart={(event) => event.dataTransfer.setData(DRAGGED, file.id)}
        onKeyDown={({ key, repeat }) => {
          if (!mayWrite || isTrashed || repeat) return;
          if (key === "Delete") void trash();
          if (key === "F2") setDialog("move");
        }}
      >
        <Row href={isTrashed ? undefined : href} isTall={Boolean(file.excerpt)}>
          <FileIcon file={file} />
          <span className="grow stack tight">
            <span className="truncate">
              <Highlight text={words || isTrashed ? file.path : file.name} words={words} />
              {file.version > 1 && <span className="file-version id small">v{file.version}</span>}
            </span>
            {file.excerpt && (
              <span className="muted clamp">
                <Highlight text={file.excerpt} words={words} />
              </span>
            )}
          </span>
          <span className="file-author muted small truncate wide-only">{file.author}</span>
          <span className="file-size id small wide-only">{!isFolder && sizeText(file.size)}</span>
          <Time value={file.trashed_at ?? file.updated_at} />
        </Row>
        {isTrashed && mayWrite && (
          <Button variant="quiet" icon={RotateCcw} aria-label={`Restore ${file.name}`} onClick={restore}>
            <span className="wide-only">Restore</span>
          </Button>
        )}
        <Menu
          label={`Actions for ${file.name}`}
          items={[
            !isTrashed &&
              !isFolder && {
                label: "Download",
                icon: Download,
                run: () => location.assign(bytesUrl(project.id, file)),
              },
            mayWrite && {
              label: isTrashed ? "Restore to…" : "Rename or move…",
              icon: FolderInput,
              run: () => setDialog("move"),
            },
            mayWrite && !isTrashed && { label: "Move to the trash", icon: Trash2, isDangerous: true, run: trash },
            isTrashed &&
              can("purge_file") && {
                label: "Erase for good…",
                icon: Trash2,
                isDangerous: true,
                run: () => setDialog("purge"),
              },
          ]}
        />
      </div>
      {dialog === "move" && <MoveFile file={file} onClose={() => setDialog(undefined)} />}
      {dialog === "purge" && <PurgeFile file={file} onClose={() => setDialog(undefined)} />}
    </>
  );
}
