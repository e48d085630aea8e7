import { ROOT } from "../../src/hub/mindmaps/branch.ts";
import type { Tone } from "../ui/badge.tsx";
import type { MapNode, Nodes } from "./editor.ts";

export interface Point {
  x: number;
  y: number;
}

/** A node where it is drawn. */
export interface Box extends Point {
  node: MapNode;
  width: number;
  height: number;
  depth: number;
  tone: Tone;
  parent: Box | undefined;
  /** Its place among `siblings`, which holds it too. */
  place: number;
  siblings: MapNode[];
  children: MapNode[];
  isFolded: boolean;
}

export type Children = Map<number | null, MapNode[]>;

// As in mindmaps.css.
const LINE_HEIGHT = 18;
const PADDING = { x: 11, y: 6 };
const ROOT_PADDING = { x: 15, y: 10 };
const FONTS = ["600 14px", "500 13px"];
const BODY_FONT = "400 13px";
const MARK_WIDTH = 18;
const MAX_TEXT_WIDTH = 260;
const GAP = { x: 44, y: 8 };
const TONES: Tone[] = ["blue", "green", "amber", "purple", "red"];
const OPEN_AT_FIRST = 80;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
let rulerFont = "";
/** A node that changes is a new object. */
const sizes = new WeakMap<MapNode, { font: string; width: number; lines: number }>();

export function childrenOf(nodes: Nodes): Children {
  const children = Map.groupBy(nodes.values(), ({ parent }) => parent);
  for (const siblings of children.values()) siblings.sort((a, b) => a.position - b.position);
  return children;
}

/** A large map opens with as many whole levels as the eye can take in. */
export function foldedAtFirst(children: Children): Set<number> {
  const folded = new Set<number>();
  let shown = 0;
  for (let level = children.get(ROOT) ?? []; level.length > 0; ) {
    const next = level.flatMap(({ id }) => children.get(id) ?? []);
    shown += level.length;
    if (shown + next.length > OPEN_AT_FIRST) for (const { id } of level) if (children.has(id)) folded.add(id);
    level = next;
  }
  return folded;
}

/** The tree from left to right, with the root's left edge and middle at the origin. In reading order. */
export function layOut(children: Children, folded: Set<number>): Map<number, Box> {
  const boxes = new Map<number, Box>();
  /** Returns where the branch ends below. */
  const arrange = (siblings: MapNode[], place: number, parent: Box | undefined, top: number): number => {
    const node = siblings[place] as MapNode;
    const depth = parent ? parent.depth + 1 : 0;
    const own = children.get(node.id) ?? [];
    const isFolded = own.length > 0 && folded.has(node.id);
    const tone = depth === 1 ? (TONES[place % TONES.length] as Tone) : (parent?.tone ?? "grey");
    const x = parent ? parent.x + parent.width + GAP.x : 0;
    const { width, height } = sizeOf(node, depth);
    const box = { node, width, height, x, y: top, depth, tone, parent, place, siblings, children: own, isFolded };
    boxes.set(node.id, box);
    if (isFolded || own.length === 0) return top + box.height;
    // A node that is taller than a line starts its children lower, so that a lone one is level with it.
    let bottom = top + Math.max(0, (box.height - own.length * (LINE_HEIGHT + 2 * PADDING.y)) / 2) - GAP.y;
    for (const at of own.keys()) bottom = arrange(own, at, box, bottom + GAP.y);
    const [first, last] = [own[0], own.at(-1)].map((child) => middleOf(boxes.get(child?.id ?? 0) as Box));
    box.y = Math.max(top, ((first as number) + (last as number) - box.height) / 2);
    return Math.max(bottom, box.y + box.height) + (depth === 1 ? GAP.y : 0);
  };
  arrange(children.get(null) ?? [], 0, undefined, 0);
  const shift = middleOf(boxes.get(ROOT) as Box);
  for (const box of boxes.values()) box.y -= shift;
  return boxes;
}

export function middleOf({ y, height }: Box): number {
  return y + height / 2;
}

export function isWithin(box: Box | undefined, id: number): boolean {
  return box !== undefined && (box.node.id === id || isWithin(box.parent, id));
}

function sizeOf(node: MapNode, depth: number): { width: number; height: number } {
  const font = FONTS[depth] ?? BODY_FONT;
  let size = sizes.get(node);
  if (size?.font !== font) {
    size = { font, ...measure(font, node.text) };
    sizes.set(node, size);
  }
  const marks = (Number(Boolean(node.note)) + Number(Boolean(node.links))) * MARK_WIDTH;
  const padding = depth === 0 ? ROOT_PADDING : PADDING;
  return {
    width: Math.max(node.text ? 16 : 96, size.width) + marks + 2 * padding.x,
    height: size.lines * LINE_HEIGHT + 2 * padding.y,
  };
}

/** Wraps as the browser will, without asking it to lay out thousands of elements. */
function measure(font: string, text: string): { width: number; lines: number } {
  if (rulerFont !== font) ruler.font = `${font} Inter, ui-sans-serif, system-ui, sans-serif`;
  rulerFont = font;
  const widthOf = (part: string): number => Math.ceil(ruler.measureText(part).width);
  const whole = widthOf(text);
  if (whole < MAX_TEXT_WIDTH) return { width: whole + 2, lines: 1 };
  let [lines, line] = [0, ""];
  const linesOf = (part: string): number => Math.ceil(widthOf(part) / (MAX_TEXT_WIDTH - 2));
  for (const word of text.split(" ")) {
    if (line && linesOf(`${line} ${word}`) > 1) [lines, line] = [lines + linesOf(line), word];
    else line = line ? `${line} ${word}` : word;
  }
  return { width: MAX_TEXT_WIDTH, lines: lines + linesOf(line) };
}
