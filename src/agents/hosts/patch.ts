import type { FileEdit, Replacement } from "./hook-protocol.ts";

const HEADER = /^\s*\*\*\* (Add File|Update File|Delete File|Move to): (.+)/;

/** The edits in a patch for `apply_patch`, the tool that several hosts give to OpenAI's models. */
export function editsInPatch(patch: string): FileEdit[] {
  const files: FileEdit[] = [];
  let hunk: Replacement | undefined;
  for (const line of patch.split(/\r?\n/)) {
    const [, action, path = ""] = HEADER.exec(line) ?? [];
    const file = files.at(-1);
    if (action || /^(?:@@|\*\*\* )/.test(line)) hunk = undefined;
    if (action === "Add File") files.push({ path: path.trim(), content: "" });
    else if (action === "Update File") files.push({ path: path.trim(), replacements: [] });
    else if (action === "Delete File") files.push({ path: path.trim(), isDeleted: true });
    else if (action && file) Object.assign(file, { movedFrom: file.path, path: path.trim() });
    else if (file?.content !== undefined && line.startsWith("+")) file.content += `${line.slice(1)}\n`;
    else if (file?.replacements && (hunk ? /^[-+ ]|^$/ : /^[-+ ]/).test(line)) {
      if (!hunk) {
        hunk = { before: "", after: "" };
        file.replacements.push(hunk);
      }
      if (!line.startsWith("+")) hunk.before += `${line.slice(1)}\n`;
      if (!line.startsWith("-")) hunk.after += `${line.slice(1)}\n`;
    }
  }
  return files;
}
