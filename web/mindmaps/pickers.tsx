import { Scale, SquareCheck } from "lucide-react";
import { useState } from "react";
import { labelOf } from "../../src/record/decisions/decision.ts";
import { useSession } from "../api/session.ts";
import { useTool } from "../api/tools.ts";
import { useFileOptions } from "../drive/file-options.tsx";
import { useSearch } from "../search/results.tsx";
import { useSettled } from "../ui/form.tsx";
import { type Option, Picker } from "../ui/picker.tsx";
import { matcherOf } from "../ui/search-box.tsx";
import type { Nodes } from "./editor.ts";

const PER_KIND = 5;
const MAX_FOUND = 50;

export function LinkPicker({ onChoose, onClose }: { onChoose(ref: string): void; onClose(): void }) {
  const { can } = useSession();
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim());
  const option = (group: "Decisions" | "Tasks", ref: string, title: string): Option => ({
    group,
    run: () => onChoose(ref),
    content: (
      <>
        {group === "Tasks" ? <SquareCheck /> : <Scale />}
        <span className="id">{ref}</span>
        <span className="truncate">{title}</span>
      </>
    ),
  });
  const recent = useTool("list_decisions", { limit: PER_KIND }).data?.decisions ?? [];
  const found = useSearch(typed, 20).found.filter(({ kind }) => kind === "decision");
  const decisions = query ? found : recent.map(({ number, title }) => ({ label: labelOf(number), title }));
  const tasks = useTool(
    "list_tasks",
    { query: query || undefined, limit: PER_KIND },
    { enabled: can("list_tasks"), keepPrevious: true },
  );
  const options = [
    ...decisions.slice(0, PER_KIND).map(({ label = "", title }) => option("Decisions", label, title)),
    ...(tasks.data?.tasks ?? []).map(({ id, title }) => option("Tasks", id, title)),
    ...useFileOptions(typed, PER_KIND, ({ id }) => onChoose(`file:${id}`)),
  ];
  return (
    <Picker label="Link a decision, task or file" typed={typed} onType={setTyped} options={options} onClose={onClose} />
  );
}

export function NodePicker({
  nodes,
  onChoose,
  onClose,
}: {
  nodes: Nodes;
  onChoose(id: number): void;
  onClose(): void;
}) {
  const [typed, setTyped] = useState("");
  const matches = matcherOf(typed);
  const found = [...nodes.values()].filter(({ text, note = "" }) => matches(`${text} ${note}`));
  const options = found.slice(0, MAX_FOUND).map(({ id, text, parent }) => ({
    group: found.length > MAX_FOUND ? `The first ${MAX_FOUND} of ${found.length} nodes` : "Nodes",
    run: () => onChoose(id),
    content: (
      <>
        <span className="grow truncate">{text}</span>
        <span className="muted small truncate wide-only">{nodes.get(parent ?? 0)?.text}</span>
      </>
    ),
  }));
  return <Picker label="Find a node" typed={typed} onType={setTyped} options={options} onClose={onClose} />;
}
