import { useRef } from "react";
import { joinPath, parentOf } from "../../src/hub/drive/paths.ts";
import { useTool, useWrite } from "../api/tools.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Input, Textarea } from "../ui/form.tsx";
import { toast } from "../ui/toast.tsx";
import { type DriveFile, LIVE } from "./files.tsx";
import { withLineEndingsOf } from "./line-endings.ts";

interface OnFile {
  file: DriveFile;
  onClose(): void;
}

export function NewFolder({ folder, onClose }: { folder: string; onClose(): void }) {
  const write = useWrite();
  return (
    <FormDialog
      title="New folder"
      submit="Create"
      onClose={onClose}
      onSubmit={({ text }) => write("create_folder", { path: joinPath(folder, text("name")) })}
    >
      <Field label="Name">
        <Input name="name" required />
      </Field>
    </FormDialog>
  );
}

/** Also brings an entry back from the trash when its own place is taken. */
export function MoveFile({ file, onClose }: OnFile) {
  const write = useWrite();
  const listed = useTool("list_files", { recursive: true, limit: 5000 }, LIVE).data?.files ?? [];
  const [tool, title, submit] = file.trashed_at
    ? (["restore_file", "Restore to another place", "Restore"] as const)
    : (["move_file", "Rename or move", "Save"] as const);
  return (
    <FormDialog
      title={title}
      submit={submit}
      onClose={onClose}
      onSubmit={({ text }) => write(tool, { file: file.id, to: joinPath(text("folder"), text("name")) })}
    >
      <Field label="Name">
        <Input name="name" required defaultValue={file.name} />
      </Field>
      <Field label="Folder" hint="Leave it empty for the top of the drive. A new one is made for you.">
        <Input name="folder" list="drive-folders" defaultValue={parentOf(file.path)} />
      </Field>
      <datalist id="drive-folders">
        {listed.map(({ id, kind, path }) => kind === "folder" && <option key={id} value={path} />)}
      </datalist>
    </FormDialog>
  );
}

export function PurgeFile({ file, onClose }: OnFile) {
  const write = useWrite();
  return (
    <FormDialog
      title="Erase for good?"
      submit="Erase"
      isDangerous
      onClose={onClose}
      onSubmit={() => write("purge_file", { file: file.id })}
    >
      <p>
        <strong>{file.path}</strong> and every version {file.kind === "folder" ? "of what it holds" : "of it"} will be
        erased. Only a backup brings {file.kind === "folder" ? "them" : "it"} back.
      </p>
    </FormDialog>
  );
}

interface EditTextProps {
  folder?: string;
  /** The version to start from. Without one, it is a new file. */
  from?: { file: DriveFile; content: string };
  /** That file as it is now. */
  newest?: DriveFile;
  onClose(): void;
}

export function EditText({ folder = "", from, newest, onClose }: EditTextProps) {
  const write = useWrite();
  const field = useRef<HTMLTextAreaElement>(null);
  const base = useRef(from?.file.version);
  const save = async (name: string): Promise<void> => {
    const content = withLineEndingsOf(from?.content ?? "", field.current?.value ?? "");
    // It follows a file that was renamed or moved meanwhile.
    const own = name === from?.file.name ? newest : undefined;
    const path = own?.path ?? joinPath(newest ? parentOf(newest.path) : folder, name);
    await write("save_file", { path, content, base_version: own && base.current }).catch((error) => {
      if (error.code !== "stale") throw error;
      error.guidance = "Give yours another name to keep both.";
      if (own) {
        base.current = own.version;
        error.guidance += " Or save again to make yours the newest version; earlier ones are kept.";
      }
      throw error;
    });
    if (newest && !own) toast(`Saved as ${name}. ${newest.name} is as it was.`);
  };
  return (
    <FormDialog
      title={from ? "Edit" : "New text file"}
      size="wide"
      submit="Save"
      onClose={onClose}
      onSubmit={({ text }) => save(text("name"))}
    >
      <Field label="Name" hint={from && "Another name saves a copy."}>
        <Input name="name" required placeholder="notes.md" defaultValue={from?.file.name} />
      </Field>
      <Field label="Text">
        <Textarea ref={field} className="file-text" rows={14} defaultValue={from?.content} />
      </Field>
    </FormDialog>
  );
}
