import { madeUpOutline } from "./made-up-record.ts";
import { after, type Inputs, nothing, query, type Scene } from "./scene.ts";

export const MAP = "Everything";
const FILE = { file: "folder-1/1.md" };

async function newFile({ call, prose, fresh }: Scene) {
  const path = `new/${fresh()}.md`;
  await call("save_file", { path, content: prose.words(300) });
  return { file: path };
}

async function newMap({ call, prose, fresh }: Scene) {
  const name = fresh();
  await call("create_mindmap", { name, outline: madeUpOutline(prose, 20) });
  return { map: name };
}

async function newBranch({ call, prose }: Scene) {
  const { ids } = await call<{ ids: number[] }>("add_mindmap_nodes", {
    map: MAP,
    parent: 6,
    outline: madeUpOutline(prose, 3),
  });
  return { map: MAP, node: ids[0] };
}

/** The drive and the mind maps. */
export const WORKSPACE_INPUTS: Inputs = {
  list_files: () => ({ folder: "folder-1" }),
  get_file: () => FILE,
  read_file: () => FILE,
  search_files: query,
  save_file: ({ prose, fresh }) => ({ path: `new/${fresh()}.md`, content: prose.words(300) }),
  create_folder: ({ fresh }) => ({ path: `new/${fresh()}` }),
  move_file: async (scene) => ({ ...(await newFile(scene)), to: `moved/${scene.fresh()}.md` }),
  delete_file: newFile,
  restore_file: after("delete_file", newFile),
  purge_file: after("delete_file", newFile),
  attach_file: ({ next }) => ({ task_id: `BEN-${10 + next("attachment")}`, ...FILE }),
  list_attachments: () => ({ task_id: "BEN-7" }),

  list_mindmaps: nothing,
  get_mindmap: () => ({ map: MAP }),
  export_mindmap: () => ({ map: MAP }),
  search_mindmaps: query,
  create_mindmap: ({ prose, fresh }) => ({ name: fresh(), outline: madeUpOutline(prose, 20) }),
  add_mindmap_nodes: ({ prose }) => ({ map: MAP, text: prose.words(4), parent: 5 }),
  update_mindmap_node: ({ prose }) => ({ map: MAP, node: 5, text: prose.words(4) }),
  move_mindmap_node: async (scene) => ({ ...(await newBranch(scene)), parent: 5 }),
  remove_mindmap_node: newBranch,
  undo_mindmap_change: async (scene) => ({ map: (await newBranch(scene)).map }),
  list_removed_branches: () => ({ map: MAP }),
  create_tasks_from_branch: newBranch,
  delete_mindmap: newMap,
  restore_mindmap: after("delete_mindmap", newMap),
  purge_mindmap: after("delete_mindmap", newMap),
};
