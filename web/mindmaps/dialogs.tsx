import { Upload } from "lucide-react";
import { useRef, useState } from "react";
import { MAX_NOTE_LENGTH } from "../../src/hub/mindmaps/branch.ts";
import { plural } from "../../src/lib/text.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Keys } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog, FormDialog } from "../ui/dialog.tsx";
import { Field, Select, Textarea } from "../ui/form.tsx";
import { chooseFiles } from "../ui/local-files.ts";
import { toast } from "../ui/toast.tsx";
import type { MapEditor, MapNode } from "./editor.ts";
import { KEY_HELP } from "./keys.ts";

interface OnNode {
  editor: MapEditor;
  node: MapNode;
  onClose(): void;
}

/** A form's field named `outline`, which is typed, pasted or read from a file. */
export function OutlineField({ label, required }: { label: string; required?: boolean }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const load = async (): Promise<void> => {
    const [file] = await chooseFiles({ accept: ".md,.markdown,.mmd,.txt,text/*" });
    if (!file || !field.current) return;
    try {
      field.current.value = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      throw new Error(`${file.name} is not text in UTF-8.`);
    }
  };
  return (
    <>
      <Field label={label} hint="Markdown headings and nested lists, indented lines, or a Mermaid mindmap.">
        <Textarea
          ref={field}
          name="outline"
          className="outline"
          rows={8}
          required={required}
          placeholder={"- Payments\n  - Cards\n  - Wallets\n- Shipping"}
        />
      </Field>
      <div>
        <Button icon={Upload} onClick={() => report(load())}>
          Read it from a file
        </Button>
      </div>
    </>
  );
}

export function ImportOutline({ editor, node, onClose }: OnNode) {
  return (
    <FormDialog
      title={`Import below “${node.text}”`}
      size="wide"
      submit="Import"
      onClose={onClose}
      onSubmit={({ all }) => editor.addOutline(all("outline").join(""), node.id)}
    >
      <OutlineField label="Outline" required />
    </FormDialog>
  );
}

export function EditNote({ editor, node, onClose }: OnNode) {
  const [old, setOld] = useState(node.note ?? "");
  const save = (note: string): Promise<void> =>
    editor.rewrite(node.id, "note", old, note).catch((error) => {
      if (error.code !== "stale") throw error;
      // Now that they have been shown the other's note, saving again is their choice.
      setOld(editor.snapshot?.nodes.get(editor.idOf(node.id))?.note ?? "");
      throw error;
    });
  return (
    <FormDialog
      title={`Note on “${node.text}”`}
      size="wide"
      submit="Save"
      onClose={onClose}
      onSubmit={({ all }) => save(all("note").join(""))}
    >
      <Field label="Note">
        <Textarea
          name="note"
          rows={6}
          maxLength={MAX_NOTE_LENGTH}
          placeholder="Markdown works."
          defaultValue={node.note}
        />
      </Field>
    </FormDialog>
  );
}

const REACHES = {
  branch: { label: "This node, with subtasks", input: {} },
  below: { label: "Each child, with subtasks", input: { children_only: true } },
  children: { label: "Each child alone", input: { children_only: true, depth: 1 } },
  node: { label: "This node alone", input: { depth: 0 } },
};

export function MakeTasks({ editor, node, onClose }: OnNode) {
  const write = useWrite();
  const columns = useTool("get_workflow", {}).data?.columns ?? [];
  const make = async (reach: keyof typeof REACHES, column: string | undefined): Promise<void> => {
    const input = { ...editor.address, node: editor.idOf(node.id), column, ...REACHES[reach].input };
    toast(`Made ${plural((await write("create_tasks_from_branch", input)).tasks.length, "task")}`);
  };
  return (
    <FormDialog
      title={`Make tasks from “${node.text}”`}
      submit="Make tasks"
      onClose={onClose}
      onSubmit={({ optional }) => make(optional<keyof typeof REACHES>("reach") ?? "branch", optional("column"))}
    >
      <Field
        label="Make a task of"
        hint="Subtasks come from the nodes below. Notes, decisions and files go along. A node that has a task already is passed over."
      >
        <Select name="reach" options={Object.entries(REACHES).map(([value, { label }]) => ({ value, label }))} />
      </Field>
      <Field label="Column">
        <Select name="column" options={columns.map(({ name }) => ({ value: name, label: name }))} />
      </Field>
    </FormDialog>
  );
}

export function KeyHelp({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keys for the map" onClose={onClose}>
      {Object.entries(KEY_HELP).map(([group, rows]) => (
        <section key={group} className="stack tight">
          <h3 className="muted small">{group}</h3>
          <ul className="stack tight">
            {rows.map(([keys, what]) => (
              <li key={keys} className="inline">
                <span className="grow">{what}</span>
                <span className="unseen">{keys}</span>
                <Keys keys={keys} isEssential />
              </li>
            ))}
          </ul>
        </section>
      ))}
    </Dialog>
  );
}
