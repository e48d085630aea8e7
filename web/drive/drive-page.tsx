import { someOf } from "../../src/lib/text.ts";
import "./drive.css";
import {
  ChevronRight,
  FilePlus,
  FolderOpen,
  FolderPlus,
  Plus,
  SearchX,
  Trash2,
  Upload as UploadIcon,
} from "lucide-react";
import { type DragEvent, useState } from "react";
import { Link } from "wouter";
import { joinPath, nameOf } from "../../src/hub/drive/paths.ts";
import { callTool } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useTool } from "../api/tools.ts";
import { upload as sendFiles, type Upload } from "../api/uploads.ts";
import { Action } from "../ui/button.tsx";
import { useCommand } from "../ui/commands.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Tabs, useSettled } from "../ui/form.tsx";
import { LongList } from "../ui/list.tsx";
import { chooseFiles } from "../ui/local-files.ts";
import { Menu } from "../ui/menu.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { EditText, NewFolder } from "./dialogs.tsx";
import { droppedFiles } from "./dropped-files.ts";
import { FilePanel } from "./file-panel.tsx";
import { FileRow, useFolderTarget } from "./file-row.tsx";
import { folderHref, LIVE } from "./files.tsx";

const MAX_LISTED = 5000;
const MAX_NAMED = 8;

export default function DrivePage() {
  const { can, project } = useSession();
  const [folder] = useParameter("folder");
  const [view, setView] = useParameter<"files" | "trash">("view", "files");
  const [typed, setTyped] = useTypedParameter("q");
  const [open, setOpen] = useParameter("file");
  const [dialog, setDialog] = useState<"folder" | "text" | Upload[]>();
  const [isDropping, setDropping] = useState(false);
  const send = (uploads: Upload[]): void => sendFiles(project.id, uploads);
  const query = useSettled(typed).trim();
  const mayWrite = can("save_file") && view === "files";
  const close = (): void => setDialog(undefined);

  const upload = async (chosen: Upload[]): Promise<void> => {
    if (chosen.length === 0) return;
    const recursive = chosen.some(({ path }) => path.includes("/"));
    const { files } = await callTool("list_files", { project: project.id, folder, recursive, limit: MAX_LISTED });
    const versions = new Map(files.map(({ path, version }) => [path.toLowerCase(), version || undefined]));
    const uploads = chosen.map(({ file, path: inner }) => {
      const path = joinPath(folder, inner).normalize();
      return { file, path, base: versions.get(path.toLowerCase()) };
    });
    if (uploads.some(({ base }) => base)) setDialog(uploads);
    else send(uploads);
  };
  const choose = async (): Promise<void> =>
    report(upload((await chooseFiles({ multiple: true })).map((file) => ({ path: file.name, file }))));
  const onDrag = (event: DragEvent): void => {
    if (!mayWrite || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setDropping(event.type === "dragover");
    if (event.type === "drop") void report(droppedFiles(event.dataTransfer).then(upload));
  };
  const newFolder = { icon: FolderPlus, run: () => setDialog("folder") };
  const newText = { icon: FilePlus, run: () => setDialog("text") };
  useCommand({ title: "New folder", keys: "n", ...newFolder }, mayWrite);
  useCommand({ title: "New text file", keys: "c", ...newText }, mayWrite);

  return (
    <Page
      title="Drive"
      actions={
        mayWrite && (
          <>
            <Menu
              label="New"
              className="button"
              items={[
                { label: "Folder", ...newFolder },
                { label: "Text file", ...newText },
              ]}
            >
              <Plus />
              New
            </Menu>
            <Action title="Upload" keys="u" icon={UploadIcon} run={choose} />
          </>
        )
      }
      toolbar={
        <>
          <Tabs
            label="Places"
            options={[
              { value: "files", label: "Files" },
              { value: "trash", label: "Trash" },
            ]}
            value={view}
            onChange={setView}
          />
          {view === "files" && <SearchBox label="Search names and text" value={typed} onChange={setTyped} />}
        </>
      }
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: dropping is a short cut to Upload */}
      <div
        className="drop-area"
        data-target={isDropping || undefined}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        {view === "files" && query ? <Hits query={query} /> : <Listing folder={folder} isTrash={view === "trash"} />}
      </div>
      {open && <FilePanel key={open} id={open} onClose={() => setOpen("")} />}
      {dialog === "folder" && <NewFolder folder={folder} onClose={close} />}
      {dialog === "text" && <EditText folder={folder} onClose={close} />}
      {Array.isArray(dialog) && <Replace uploads={dialog} send={send} onClose={close} />}
    </Page>
  );
}

function Listing({ folder, isTrash }: { folder: string; isTrash: boolean }) {
  const { can } = useSession();
  const listed = useTool("list_files", { ...(isTrash ? { trash: true } : { folder }), limit: MAX_LISTED }, LIVE);
  const paths = ["", ...folder.split("/").map((_, at, names) => names.slice(0, at + 1).join("/"))];
  return (
    <>
      {folder && !isTrash && (
        <nav className="crumbs" aria-label="Folders above">
          {paths.map((path) => (
            <Crumb key={path} path={path} isCurrent={path === folder} />
          ))}
        </nav>
      )}
      <Loaded query={listed}>
        {({ files, total }) => (
          <>
            <LongList key={folder} items={files}>
              {(file) => <FileRow key={file.id} file={file} />}
            </LongList>
            {total > files.length && <p className="padded muted">Search to find the other {total - files.length}.</p>}
            {total === 0 && isTrash && (
              <Empty icon={Trash2} title="The trash is empty">
                What you delete stays here until it is restored, or an admin erases it.
              </Empty>
            )}
            {total === 0 && !isTrash && (
              <Empty icon={FolderOpen} title={folder ? "This folder is empty" : "No files yet"}>
                {can("save_file") ? "Drop files or folders here, or choose Upload. " : ""}
                Everyone in the project, agents too, can read what the drive holds.
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Crumb({ path, isCurrent }: { path: string; isCurrent: boolean }) {
  const target = useFolderTarget(path);
  if (isCurrent) return <strong aria-current="page">{nameOf(path)}</strong>;
  return (
    <>
      <Link href={folderHref(path)} {...target}>
        {nameOf(path) || "All files"}
      </Link>
      <ChevronRight />
    </>
  );
}

function Hits({ query }: { query: string }) {
  const found = useTool("search_files", { query, limit: 40 }, { ...LIVE, keepPrevious: true });
  return (
    <Loaded query={found}>
      {({ files }) =>
        files.length > 0 ? (
          files.map((file) => <FileRow key={file.id} file={file} words={[query]} />)
        ) : (
          <Empty icon={SearchX} title="No file matches">
            Search goes by whole words, in names and in text files.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Replace({ uploads, send, onClose }: { uploads: Upload[]; send(uploads: Upload[]): unknown; onClose(): void }) {
  const names = uploads.filter(({ base }) => base).map(({ path }) => nameOf(path));
  return (
    <FormDialog title="Add a new version?" submit="Upload" onClose={onClose} onSubmit={async () => send(uploads)}>
      <p>
        The drive already has <strong>{someOf(names, MAX_NAMED)}</strong>. Earlier versions are kept.
      </p>
    </FormDialog>
  );
}
