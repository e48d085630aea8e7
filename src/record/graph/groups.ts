export interface Edge {
  from: number;
  to: number;
}

/** Each decision's neighbours, whichever way the edges point. */
export function neighboursIn(edges: Edge[]): Map<number, number[]> {
  const neighbours = new Map<number, number[]>();
  const add = (one: number, other: number) => neighbours.get(one)?.push(other) ?? neighbours.set(one, [other]);
  for (const { from, to } of edges) {
    add(from, to);
    add(to, from);
  }
  return neighbours;
}

/** The sets of decisions that edges connect, each in order of number, and the largest first. */
export function connectedGroups(edges: Edge[]): { nodes: number[]; edges: Edge[] }[] {
  const neighbours = neighboursIn(edges);
  const groupOf = new Map<number, { nodes: number[]; edges: Edge[] }>();
  for (const start of [...neighbours.keys()].sort((a, b) => a - b)) {
    if (groupOf.has(start)) continue;
    const reached = new Set([start]);
    for (const number of reached) for (const next of neighbours.get(number) ?? []) reached.add(next);
    const group = { nodes: [...reached].sort((a, b) => a - b), edges: [] };
    for (const number of reached) groupOf.set(number, group);
  }
  for (const edge of edges) groupOf.get(edge.from)?.edges.push(edge);
  return [...new Set(groupOf.values())].sort((a, b) => b.nodes.length - a.nodes.length);
}
