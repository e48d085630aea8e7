import "./drive.css";
import { X } from "lucide-react";
import { useState } from "react";
import { nameOf } from "../../src/hub/drive/paths.ts";
import { readAgain } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { IconButton } from "../ui/button.tsx";
import type { DriveFile } from "./files.tsx";

export interface Upload {
  path: string;
  file: File;
  /** The version that it replaces. */
  base?: number;
}

interface Transfer extends Upload {
  request: XMLHttpRequest;
  sent: number;
  failure?: string;
  isCancelled?: boolean;
}

const SHOWN = 5;
let count = 0;

/** Sends files one after another. `progress` shows those that are waiting, under way or refused. */
export function useUploads() {
  const project = useSession().project.id;
  const [transfers, setTransfers] = useState<(Transfer & { key: number })[]>([]);
  const redraw = (): void => setTransfers((all) => [...all]);
  const forget = (transfer: Transfer): void => setTransfers((all) => all.filter((one) => one !== transfer));
  const cancel = (transfer: Transfer): void => {
    transfer.isCancelled = true;
    transfer.request.abort();
    forget(transfer);
  };

  const send = async (uploads: Upload[]): Promise<DriveFile[]> => {
    const added = uploads.map((upload) => ({ ...upload, request: new XMLHttpRequest(), sent: 0, key: count++ }));
    setTransfers((all) => [...all, ...added]);
    const saved: DriveFile[] = [];
    for (const transfer of added as Transfer[]) {
      const reply = transfer.isCancelled ? undefined : await put(project, transfer, redraw);
      if (reply?.file) saved.push(reply.file);
      else transfer.failure = reply?.error?.reason ?? "The hub did not answer.";
      if (reply?.file) forget(transfer);
      else redraw();
    }
    await readAgain();
    return saved;
  };

  const shown = transfers.filter(({ failure }, place) => failure || place < SHOWN);
  const progress = transfers.length > 0 && (
    <section className="uploads card" aria-label="Uploads">
      {shown.map((transfer) => (
        <div key={transfer.key} className="row">
          <span className="grow stack tight">
            <span className="truncate">{nameOf(transfer.path)}</span>
            {transfer.failure ? (
              <span className="failure small" role="alert">
                {transfer.failure}
              </span>
            ) : (
              <progress aria-label={transfer.path} value={transfer.sent} max={transfer.file.size || 1} />
            )}
          </span>
          <IconButton icon={X} label={transfer.failure ? "Dismiss" : "Cancel"} onClick={() => cancel(transfer)} />
        </div>
      ))}
      {transfers.length > shown.length && (
        <p className="padded muted">{transfers.length - shown.length} more waiting</p>
      )}
    </section>
  );
  return { send, progress };
}

/** Not `fetch`, which says nothing of how much it has sent. */
function put(
  project: string,
  transfer: Transfer,
  onProgress: () => void,
): Promise<{ file?: DriveFile; error?: { reason: string } } | undefined> {
  const { request, path, file, base } = transfer;
  return new Promise((resolve) => {
    request.open("PUT", `/api/drive?${new URLSearchParams({ project, path, base_version: String(base ?? "") })}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => {
      transfer.sent = loaded;
      onProgress();
    };
    request.onloadend = () => resolve(request.response?.envelope);
    request.send(file);
  });
}

/** What was dropped, by path. As on the command line, hidden files inside a folder are left out. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<Upload[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return [...files].map((file) => ({ path: file.name, file }));
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Upload[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Upload[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found;
    for (const inner of some) if (!inner.name.startsWith(".")) found.push(...(await filesIn(inner)));
  }
}
