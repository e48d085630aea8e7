import { labelOf } from "../../src/record/decisions/decision.ts";
import type { Graph, GraphNode } from "../../src/record/graph/graph.ts";
import { connectedGroups, type Edge, neighboursIn } from "../../src/record/graph/groups.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface MapLayout {
  height: number;
  regions: (Box & { title: string; count: number })[];
  cards: Map<number, Box & { node: GraphNode }>;
}

interface Cell {
  row: number;
  column: number;
}

interface Group {
  title: string;
  /** A row may have gaps. */
  rows: (GraphNode | undefined)[][];
  rowGap: number;
}

const MIN_COLUMN = 230;
const CARD_HEIGHT = 54;
const MARGIN = 14;
/** From a column's edge to its region's, and from there to a card. */
const INSET = 6;
const PADDING = 10;
const HEADING = 36;
const LINK_GAP = 32;

/**
 * Cards keep their size however many there are, so titles stay readable and the map grows downwards. Linked decisions
 * form a region in which each lies below those that it builds on; the rest form one region per category.
 */
export function layOut(graph: Graph, width: number, categoryOf: (node: GraphNode) => string): MapLayout {
  const columns = Math.max(1, Math.floor((width - 2 * MARGIN) / MIN_COLUMN));
  const pitch = (width - 2 * MARGIN) / columns;
  const heights = Array<number>(columns).fill(MARGIN + INSET);
  const layout: MapLayout = { height: 0, regions: [], cards: new Map() };

  for (const { title, rows, rowGap } of groupsOf(graph, columns, categoryOf)) {
    const span = rows.reduce((widest, row) => Math.max(widest, row.length), 1);
    const tops = heights
      .slice(0, columns - span + 1)
      .map((_, first) => Math.max(...heights.slice(first, first + span)));
    const y = Math.min(...tops);
    const first = tops.indexOf(y);
    const height = HEADING + rows.length * (CARD_HEIGHT + rowGap) - rowGap + PADDING;
    const x = MARGIN + first * pitch + INSET;
    layout.regions.push({
      title,
      count: rows.flat().filter(Boolean).length,
      x,
      y,
      width: span * pitch - 2 * INSET,
      height,
    });
    heights.fill(y + height + 2 * INSET, first, first + span);
    for (const [down, row] of rows.entries()) {
      for (const [across, node] of row.entries()) {
        if (!node) continue;
        const place = { x: x + across * pitch + PADDING, y: y + HEADING + down * (CARD_HEIGHT + rowGap) };
        layout.cards.set(node.number, { node, ...place, width: pitch - 2 * (INSET + PADDING), height: CARD_HEIGHT });
      }
    }
  }
  return { ...layout, height: Math.max(...heights) + MARGIN };
}

function groupsOf(graph: Graph, columns: number, categoryOf: (node: GraphNode) => string): Group[] {
  const nodes = new Map(graph.nodes.map((node) => [node.number, node]));
  const edges = [...graph.supersession_edges, ...graph.citation_edges];
  const neighbours = neighboursIn(edges);
  const degreeOf = (number: number): number => neighbours.get(number)?.length ?? 0;
  const linked = connectedGroups(edges).map(({ nodes: numbers }) => ({
    title: `Around ${labelOf(numbers.reduce((best, one) => (degreeOf(one) >= degreeOf(best) ? one : best)))}`,
    rows: gridOf(numbers, neighbours, columns).map((row) => Array.from(row, (number) => nodes.get(number ?? -1))),
    rowGap: LINK_GAP,
  }));
  const alone = graph.nodes.filter(({ number }) => !neighbours.has(number));
  const categories = [...new Set(alone.map(categoryOf))]
    .map((title) => [title, alone.filter((node) => categoryOf(node) === title)] as const)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([title, members]) => ({
      title,
      rows: rowsOf(members, Math.min(columns, Math.ceil(members.length / 4))),
      rowGap: PADDING,
    }));
  return [...linked, ...categories];
}

/**
 * Walks outwards from the oldest decision, and puts each in the free cell that is nearest below its earlier
 * neighbours. Supersessions come first among a decision's neighbours, so their arrows are the shortest.
 */
function gridOf(numbers: number[], neighbours: Map<number, number[]>, columns: number): (number | undefined)[][] {
  const grid: (number | undefined)[][] = [];
  const cells = new Map<number, Cell>();
  const earlier = (number: number): number[] => neighbours.get(number)?.filter((other) => other < number) ?? [];
  const cellBelow = (number: number): Cell | undefined => {
    const above = earlier(number).flatMap((other) => cells.get(other) ?? []);
    const [first] = above;
    return first && { row: above.reduce((lowest, { row }) => Math.max(lowest, row), 0) + 1, column: first.column };
  };

  const reached = new Set(numbers.slice(0, 1));
  for (const start of reached) {
    // A decision that builds on nothing goes beside the others that `start` builds on.
    const { row, column } = cellBelow(start) ?? { row: 1, column: 0 };
    const waiting = cells.has(start) ? [] : [start];
    for (let number = waiting.at(-1); number !== undefined; number = waiting.at(-1)) {
      const unplaced = earlier(number).find((other) => !cells.has(other));
      if (unplaced !== undefined) {
        waiting.push(unplaced);
        continue;
      }
      const cell = freeCellNear(grid, cellBelow(number) ?? { row: row - 1, column }, columns);
      cells.set(number, cell);
      grid[cell.row] = Object.assign(grid[cell.row] ?? [], { [cell.column]: waiting.pop() });
      for (const other of neighbours.get(number) ?? []) reached.add(other);
    }
  }
  return grid;
}

function freeCellNear(grid: (number | undefined)[][], wanted: Cell, columns: number): Cell {
  const nearestFirst = [...Array(columns).keys()].sort(
    (a, b) => Math.abs(a - wanted.column) - Math.abs(b - wanted.column),
  );
  for (let { row } = wanted; ; row++) {
    const column = nearestFirst.find((one) => grid[row]?.[one] === undefined);
    if (column !== undefined) return { row, column };
  }
}

function rowsOf<Item>(items: Item[], length: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / length) }, (_, row) =>
    items.slice(row * length, (row + 1) * length),
  );
}

/** An SVG path from the upper card to the lower. One that passes other rows keeps to the gap between two columns. */
export function routeOf({ from, to }: Edge, { cards }: MapLayout) {
  const [older, newer] = [cards.get(to), cards.get(from)] as [Box, Box];
  const [upper, lower] = older.y < newer.y ? [older, newer] : [newer, older];
  const [x1, top, x2, bottom] = [upper.x + upper.width / 2, upper.y + upper.height, lower.x + lower.width / 2, lower.y];
  const bend = (fromX: number, y: number, toX: number): string =>
    `C${fromX} ${y + LINK_GAP * 0.7} ${toX} ${y + LINK_GAP * 0.3} ${toX} ${y + LINK_GAP}`;
  const lane = x2 < x1 ? upper.x - PADDING / 2 : upper.x + upper.width + PADDING / 2;
  const middle =
    bottom - top > LINK_GAP
      ? `${bend(x1, top, lane)}V${bottom - LINK_GAP}${bend(lane, bottom - LINK_GAP, x2)}`
      : bend(x1, top, x2);
  return { path: `M${x1} ${top}${middle}`, top, bottom, isUpwards: upper === newer };
}
