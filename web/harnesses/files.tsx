import "./harnesses.css";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import type { ManifestFile } from "../../src/agents/harnesses/files.ts";
import { filesOf } from "../../src/agents/harnesses/files.ts";
import { withInvisiblesSpelt } from "../../src/lib/text.ts";
import { useTool } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { Diff } from "../ui/diff.tsx";
import { Tabs } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import type { Shown } from "./harness-detail.tsx";
import { ON_HARNESSES } from "./kinds.ts";

const OPEN_AT_FIRST = 3;

/** Shown as source, never rendered: a reviewer must see every character that a model or a shell will. */
export function Files({ shown: { harness, version, versions, status, manifest } }: { shown: Shown }) {
  const lower = versions.slice(versions.findIndex((one) => one.version === version) + 1);
  const base = lower.find((one) => one.status === "published")?.version;
  const [view, setView] = useState<"files" | "changes">(status === "proposed" ? "changes" : "files");
  const comparing = view === "changes" && base !== undefined;
  const asked = { harness_id: harness.id, version: base, include_manifest: true };
  const earlier = useTool("get_harness_version", asked, { ...ON_HARNESSES, enabled: comparing }).data?.manifest;

  const [now, before] = [manifest, comparing ? earlier : undefined].map(
    (one) => one && new Map(filesOf(one).map((file) => [file.path, file])),
  );
  const paths = [...new Set([...(now?.keys() ?? []), ...(before?.keys() ?? [])])]
    .filter((path) => !before || JSON.stringify(before.get(path)) !== JSON.stringify(now?.get(path)))
    .sort((a, b) => Number(b.endsWith("/SKILL.md")) - Number(a.endsWith("/SKILL.md")));
  const views = [
    { value: "files" as const, label: "All" },
    { value: "changes" as const, label: `Changes from ${base}` },
  ];
  return (
    <Section title="Files" actions={base && <Tabs label="Show" options={views} value={view} onChange={setView} />}>
      {paths.length === 0 ? (
        <p className="muted">No file has changed.</p>
      ) : (
        <div className="card">
          {paths.map((path, place) => (
            <File
              key={path}
              path={path}
              file={now?.get(path)}
              old={before && (before.get(path) ?? null)}
              isOpen={place < OPEN_AT_FIRST}
            />
          ))}
        </div>
      )}
    </Section>
  );
}

interface FileProps {
  path: string;
  file: ManifestFile | undefined;
  /** Only when comparing. `null` if the earlier version did not have it. */
  old: ManifestFile | null | undefined;
  isOpen: boolean;
}

function File({ path, file, old, isOpen: opensAtFirst }: FileProps) {
  const [isOpen, setOpen] = useState(opensAtFirst);
  const textOf = (one: ManifestFile | null | undefined): string => withInvisiblesSpelt(one?.content ?? "");
  return (
    <details className="harness-file" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight data-tone="grey" />
        <span className="grow truncate harness-path">{path}</span>
        {old === null && <Badge tone="green">New</Badge>}
        {!file && <Badge tone="red">Removed</Badge>}
        {file?.executable && <Badge tone="purple">Executable</Badge>}
      </summary>
      {isOpen &&
        (old === undefined ? (
          <pre className="harness-source">{textOf(file)}</pre>
        ) : (
          <Diff before={textOf(old)} after={textOf(file)} />
        ))}
    </details>
  );
}
