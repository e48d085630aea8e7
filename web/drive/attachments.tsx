import "./drive.css";
import { HardDrive, Paperclip, Upload, X } from "lucide-react";
import { useState } from "react";
import { sizeText } from "../../src/hub/drive/size.ts";
import { useSession } from "../api/session.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { upload } from "../api/uploads.ts";
import { Uploads } from "../shell/uploads.tsx";
import { Badge } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { Row } from "../ui/list.tsx";
import { chooseFiles } from "../ui/local-files.ts";
import { Menu } from "../ui/menu.tsx";
import { Section } from "../ui/page.tsx";
import { Picker } from "../ui/picker.tsx";
import { useFileOptions } from "./file-options.tsx";
import { FilePanel } from "./file-panel.tsx";
import { type DriveFile, FileIcon, folderHref } from "./files.tsx";

/** A task's files. One that is uploaded here goes to the task's own folder of the drive. */
export function Attachments({ task }: { task: string }) {
  const { can, project } = useSession();
  const write = useWrite();
  const read = { changesWith: ["drive.", "task.updated"], enabled: can("list_attachments") };
  const files = useTool("list_attachments", { task_id: task }, read).data?.files ?? [];
  const [open, setOpen] = useState<string>();
  const [isPicking, setPicking] = useState(false);
  const attach = ({ id }: DriveFile, remove = false) =>
    report(write("attach_file", { task_id: task, file: id, remove }));
  const choose = async (): Promise<void> => {
    const chosen = await chooseFiles({ multiple: true });
    upload(
      project.id,
      chosen.map((file) => ({ file, path: `Tasks/${task}/${file.name}`, task })),
    );
  };
  const mayWrite = can("attach_file");
  if (!mayWrite && files.length === 0) return null;
  const ways = [
    mayWrite && { label: "Upload…", icon: Upload, run: choose },
    mayWrite && { label: "From the drive…", icon: HardDrive, run: () => setPicking(true) },
  ];
  return (
    <Section
      title="Attachments"
      actions={
        <Menu label="Attach" className="button quiet" items={ways}>
          <Paperclip />
          Attach
        </Menu>
      }
    >
      {files.length > 0 && (
        <div className="card">
          {files.map((file) => {
            const isFolder = file.kind === "folder";
            const way = isFolder ? { href: folderHref(file.path) } : { onClick: () => setOpen(file.id) };
            return (
              <div key={file.id} className="file-row">
                <Row {...(file.trashed_at ? { href: "/drive?view=trash" } : way)}>
                  <FileIcon file={file} />
                  <span className="grow truncate">{file.name}</span>
                  {file.trashed_at && <Badge tone="amber">In the trash</Badge>}
                  {!isFolder && <span className="id small">{sizeText(file.size)}</span>}
                </Row>
                {mayWrite && <IconButton icon={X} label={`Detach ${file.name}`} onClick={() => attach(file, true)} />}
              </div>
            );
          })}
        </div>
      )}
      <Uploads task={task} />
      {open && <FilePanel id={open} onClose={() => setOpen(undefined)} />}
      {isPicking && <FilePicker onChoose={attach} onClose={() => setPicking(false)} />}
    </Section>
  );
}

function FilePicker({ onChoose, onClose }: { onChoose(file: DriveFile): void; onClose(): void }) {
  const [typed, setTyped] = useState("");
  const options = useFileOptions(typed, 20, onChoose);
  return (
    <Picker label="Attach a file of the drive" typed={typed} onType={setTyped} options={options} onClose={onClose} />
  );
}
