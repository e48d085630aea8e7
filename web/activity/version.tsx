import { useState } from "react";
import type { ResultOf } from "../api/client.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { useAwaitsAdmin } from "../entries/saved.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Diff } from "../ui/diff.tsx";
import { Select } from "../ui/form.tsx";
import { Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceOf } from "./deeds.ts";
import { Undo } from "./undo.tsx";

export type Version = ResultOf<"list_versions">["versions"][number];

/** What one version changed, a file at a time. */
export function VersionDialog({
  version,
  scope = "project",
  onClose,
}: {
  version: Version;
  scope?: string;
  onClose(): void;
}) {
  const { can } = useSession();
  const awaitsAdmin = useAwaitsAdmin()({ scope });
  const mayUndo = scope === "project" ? can("undo") : can("update_memory") && !awaitsAdmin;
  const { changes, change_count: count } = version;
  const [path, setPath] = useState(changes[0]?.path ?? "");
  const texts = useTool(
    "show_version",
    { version: version.version, path, scope },
    { ...ON_RECORD, enabled: path !== "" },
  );
  return (
    <Dialog title={sentenceOf(version)} size="wide" onClose={onClose}>
      <p className="inline muted small">
        <span className="grow">
          Version {version.version}
          {count > 1 && `, ${count} files`}
        </span>
        <Time value={version.timestamp} />
      </p>
      {changes.length > 1 ? (
        <Select
          aria-label="File"
          value={path}
          options={changes.map((one) => ({ value: one.path, label: one.path }))}
          onChange={(event) => setPath(event.target.value)}
        />
      ) : (
        <code className="muted">{path || "It changed no file."}</code>
      )}
      {path && (
        <Loaded query={texts}>
          {({ before = "", after = "" }) => <Diff key={path} before={before} after={after} />}
        </Loaded>
      )}
      {mayUndo && count > 0 && <Undo version={version.version} scope={scope} onDone={onClose} />}
    </Dialog>
  );
}
