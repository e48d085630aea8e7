import { annotateTask } from "../board/editing.ts";
import { changeLinks, linksOf } from "../board/links.ts";
import { requireScope } from "../data/access.ts";
import type { HubContext } from "../data/hub-context.ts";
import type { Content } from "./blobs.ts";
import { Drive } from "./drive.ts";
import { cleanPath } from "./paths.ts";
import { type Saved, saveFile } from "./save.ts";

/** Saves a new file and attaches it to a task. Where `wanted` holds other bytes, it becomes "name (2).png". */
export async function saveAttachment(
  context: HubContext,
  key: string,
  wanted: string,
  content: Content,
): Promise<Saved> {
  requireScope(context.actor, "board", "Attaching a file");
  const { board, task } = await annotateTask(context, key);
  const drive = await Drive.locked(context);
  for (let copy = 1; ; copy++) {
    const path = copy === 1 ? wanted : cleanPath(wanted.replace(/(?:(?<=[^/])\.[^./]+)?$/, ` (${copy})$&`));
    const existing = await drive.at(path);
    if (existing && existing.hash !== content.hash) continue;
    const saved = await saveFile(drive, path, content, undefined);
    context.isRepeat = (await linksOf(board.database, task, "file")).includes(saved.file.id);
    await changeLinks(board, task, "file", [saved.file.id], false);
    return saved;
  }
}
