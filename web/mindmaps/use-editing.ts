import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { cleanText, ROOT } from "../../src/hub/mindmaps/branch.ts";
import { report } from "../api/tools.ts";
import { rescue } from "../ui/drafts.ts";
import { toast } from "../ui/toast.tsx";
import type { MapEditor, Nodes, Place } from "./editor.ts";
import { type Box, childrenOf, foldedAtFirst, isWithin, layOut } from "./layout.ts";

/** A node's text while it is typed. A new node has a `place`, and reaches the hub only once it has a text. */
export interface Draft {
  id: number;
  text: string;
  old: string;
  place?: Place;
}

export type Editing = ReturnType<typeof useEditing>;

/** What is selected, folded and being typed, the layout that follows from it, and the ways to change it. */
export function useEditing(editor: MapEditor, nodes: Nodes, start: number) {
  const above = (id: number): number[] => {
    const parent = editor.snapshot?.nodes.get(editor.idOf(id))?.parent;
    return parent ? [parent, ...above(parent)] : [];
  };
  const without = (ids: Set<number>, gone: number[]) => new Set([...ids].filter((id) => !gone.includes(id)));
  const [folded, setFolded] = useState(() => without(foldedAtFirst(childrenOf(nodes)), above(start)));
  const [chosen, select] = useState<number | undefined>(start);
  const [draft, setDraft] = useState<Draft>();

  const rescueTyped = useEffectEvent(() => {
    const unsaved = editor.snapshot?.unsaved.map(({ text }) => text) ?? [];
    rescue(draft && draft.text !== draft.old ? [...unsaved, draft.text] : unsaved);
  });
  useEffect(() => () => rescueTyped(), []);

  const boxes = useMemo(() => {
    const shown = draft ? new Map(nodes) : nodes;
    const typed = draft && nodes.get(editor.idOf(draft.id));
    if (draft?.place) editor.put(shown, { id: draft.id, text: draft.text }, draft.place);
    else if (draft && typed) shown.set(typed.id, { ...typed, text: draft.text });
    return layOut(childrenOf(shown), folded);
  }, [editor, nodes, draft, folded]);
  const boxOf = (id: number | undefined) =>
    id === undefined ? undefined : (boxes.get(editor.idOf(id)) ?? boxes.get(id));
  const selected = boxOf(chosen);
  const unfold = (ids: number[]): void => setFolded((now) => (ids.some((id) => now.has(id)) ? without(now, ids) : now));

  const begin = (place: Place): void => {
    const id = editor.draftId();
    if ("parent" in place) unfold([editor.idOf(place.parent)]);
    setDraft({ id, text: "", old: "", place });
    select(id);
  };
  /** Ends the typing, and says whether its node is there afterwards. */
  const finish = (keeps: boolean): boolean => {
    if (!draft) return false;
    const { id, old, place } = draft;
    const text = keeps ? cleanText(draft.text) : "";
    setDraft(undefined);
    if (!text && place) select(Object.values(place)[0]);
    if (!text || text === old) return !place;
    // An open map shows the text that failed among its `unsaved`.
    (place ? editor.add(id, text, place) : editor.rewrite(id, "text", old, text)).catch(() => {
      if (!editor.isOpen) rescue([text]);
    });
    return true;
  };
  const move = (box: Box | undefined, to: Place | undefined): void => {
    const target = to && boxOf(Object.values(to)[0]);
    if (!box?.parent || !to || !target || isWithin(target, box.node.id)) return;
    const place = target.parent ? to : { parent: ROOT };
    if ("parent" in place) unfold([target.node.id]);
    void report(editor.move(box.node.id, place));
  };

  return {
    boxes,
    boxOf,
    chosen,
    selected,
    select,
    draft,
    begin,
    finish,
    move,
    type: (text: string): void => setDraft((now) => now && { ...now, text }),
    edit: ({ node }: Box): void => setDraft({ id: node.id, text: node.text, old: node.text }),
    unfold,
    fold({ node, parent, children, isFolded }: Box): void {
      if (isFolded) unfold([node.id]);
      if (isFolded || !parent || children.length === 0) return;
      setFolded(new Set([...folded, node.id]));
      if (isWithin(selected, node.id)) select(node.id);
    },
    foldAll(isWanted: boolean): void {
      setFolded(
        new Set(isWanted ? [...nodes.values()].flatMap(({ parent }) => (parent && parent !== ROOT ? parent : [])) : []),
      );
      if (isWanted && chosen !== undefined) select([chosen, ...above(chosen)].at(-2) ?? ROOT);
    },
    /** Selects a node wherever it is. */
    show(id: number): void {
      unfold(above(id));
      select(id);
    },
    remove({ node, parent, siblings, place, children }: Box): void {
      if (!parent) return;
      select((siblings[place + 1] ?? siblings[place - 1] ?? parent.node).id);
      if (children.length > 0) toast("Removed the branch. Undo brings it back.");
      void report(editor.remove(node.id));
    },
  };
}
