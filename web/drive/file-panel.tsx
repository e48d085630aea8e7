import "./drive.css";
import { Download, File, Pencil, RotateCcw } from "lucide-react";
import { useState } from "react";
import { Redirect } from "wouter";
import { parentOf } from "../../src/hub/drive/paths.ts";
import { sizeText } from "../../src/hub/drive/size.ts";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Avatar, Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Diff } from "../ui/diff.tsx";
import { Tabs } from "../ui/form.tsx";
import { LongList, Row } from "../ui/list.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { EditText } from "./dialogs.tsx";
import { bytesUrl, type DriveFile, folderHref, isPicture, LIVE } from "./files.tsx";

const PREVIEW_BYTES = 256 * 1024;
/** A longer one would hold the page up, and is shown as plain text. */
const RENDERED_BYTES = 100_000;

type View = "preview" | "changes" | "versions";

export function FilePanel({ id, onClose }: { id: string; onClose(): void }) {
  const described = useTool("get_file", { file: id }, LIVE);
  if (described.data?.file.kind === "folder") return <Redirect replace to={folderHref(described.data.file.path)} />;
  return (
    <Dialog size="panel" title={described.data?.file.name ?? "File"} onClose={onClose}>
      <Loaded query={described}>{(loaded) => <Versions {...loaded} />}</Loaded>
    </Dialog>
  );
}

function Versions({ file: newest, versions }: ResultOf<"get_file">) {
  const { can, project } = useSession();
  const write = useWrite();
  const [view, setView] = useState<View>("preview");
  const [chosen, choose] = useState<number>();
  const [edited, setEdited] = useState<ResultOf<"read_file">>();
  const file = { ...newest, ...versions.find(({ version }) => version === chosen) };
  const isEarlier = file.version !== newest.version;
  const read = useText(file, file.version);
  const restore = (): Promise<void> =>
    report(
      write("restore_file", { file: file.id, version: file.version }).then(() => choose(undefined)),
      `Restored version ${file.version}`,
    );
  const tabs: { value: View; label: string; count?: number }[] = [
    { value: "preview", label: "Preview" },
    ...(file.is_text && file.version > 1 ? [{ value: "changes" as const, label: "Changes" }] : []),
    { value: "versions", label: "Versions", count: newest.version },
  ];
  return (
    <>
      <p className="muted small">
        {parentOf(file.path) && `In ${parentOf(file.path)} · `}
        {sizeText(file.size)} · version {file.version} by {file.author}, <Time value={file.updated_at} />
      </p>
      <div className="inline file-bar">
        <Tabs label="Views of the file" options={tabs} value={view} onChange={setView} />
        <span className="grow" />
        {can("save_file") && isEarlier && (
          <Button icon={RotateCcw} aria-label="Restore this version" onClick={restore}>
            <span className="wide-only">Restore this version</span>
          </Button>
        )}
        {can("save_file") && !isEarlier && read.data?.next_offset === null && (
          <Button icon={Pencil} aria-label="Edit" onClick={() => setEdited(read.data)}>
            <span className="wide-only">Edit</span>
          </Button>
        )}
        <a className="button" aria-label="Download" href={bytesUrl(project.id, file)}>
          <Download />
          <span className="wide-only">Download</span>
        </a>
      </div>
      {isEarlier && view !== "versions" && (
        <Notice tone="amber">
          This is version {file.version} of {newest.version}.
        </Notice>
      )}
      {view === "preview" && <Preview file={file} />}
      {view === "changes" && <Changes file={file} />}
      {view === "versions" && (
        <div className="card">
          <LongList items={versions}>
            {({ version, author, size, updated_at }) => (
              <Row
                key={version}
                isCurrent={isEarlier && version === file.version}
                onClick={() => {
                  choose(version === newest.version ? undefined : version);
                  setView("preview");
                }}
              >
                <Avatar name={author ?? ""} />
                <strong className="id">Version {version}</strong>
                <span className="grow truncate">{author}</span>
                {version === newest.version && <Badge tone="green">Newest</Badge>}
                <span className="id small wide-only">{sizeText(size)}</span>
                <Time value={updated_at} />
              </Row>
            )}
          </LongList>
        </div>
      )}
      {edited && <EditText from={edited} newest={newest} onClose={() => setEdited(undefined)} />}
    </>
  );
}

function useText({ id, is_text }: DriveFile, version: number) {
  return useTool(
    "read_file",
    { file: id, version, length: PREVIEW_BYTES },
    { enabled: is_text && version > 0, ...LIVE },
  );
}

/** A page or a drawing is shown as its source, never rendered. */
function Preview({ file }: { file: DriveFile }) {
  const { project } = useSession();
  const read = useText(file, file.version);
  if (isPicture(file)) return <img className="file-picture" src={bytesUrl(project.id, file)} alt={file.name} />;
  if (!file.is_text || file.size === 0) {
    return (
      <Empty icon={File} title={file.size === 0 ? "This file is empty" : "No preview"}>
        {file.size === 0
          ? "It has no content in this version."
          : "Text and pictures are shown here. Download this file to open it."}
      </Empty>
    );
  }
  const isRendered = file.media_type === "text/markdown" && file.size <= RENDERED_BYTES;
  return (
    <Loaded query={read}>
      {({ content, next_offset: more }) => (
        <>
          <div className="file-preview">{isRendered ? <Markdown>{content}</Markdown> : <pre>{content}</pre>}</div>
          {more !== null && <Notice>This is the first {sizeText(more)}. Download the file for the rest.</Notice>}
        </>
      )}
    </Loaded>
  );
}

function Changes({ file }: { file: DriveFile }) {
  const [earlier, later] = [useText(file, file.version - 1), useText(file, file.version)];
  return (
    <Loaded query={earlier}>
      {(before) => (
        <Loaded query={later}>
          {(after) => (
            <>
              {(before.next_offset ?? after.next_offset) && (
                <Notice>Only the first {sizeText(PREVIEW_BYTES)} are compared.</Notice>
              )}
              <Diff before={before.content} after={after.content} />
            </>
          )}
        </Loaded>
      )}
    </Loaded>
  );
}
