/** The documents that hold a term, by ascending id, with the term's impact in each. */
export interface Postings {
  ids: Uint32Array;
  impacts: Float32Array;
}

export function impactIn({ ids, impacts }: Postings, id: number): number {
  let low = 0;
  let high = ids.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ids[middle] as number) < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? (impacts[low] as number) : 0;
}

/** Documents with both terms, each as strong as its weaker one. */
export function intersection(a: Postings, b: Postings): Postings {
  return merge(a, b, Math.min);
}

/** Documents with either term, each as strong as its stronger one. */
export function union(a: Postings, b: Postings): Postings {
  if (a.ids.length === 0) return b;
  return b.ids.length === 0 ? a : merge(a, b, Math.max);
}

function merge(a: Postings, b: Postings, combine: (inA: number, inB: number) => number): Postings {
  const ids = new Uint32Array(a.ids.length + b.ids.length);
  const impacts = new Float32Array(ids.length);
  let length = 0;
  for (let i = 0, j = 0; i < a.ids.length || j < b.ids.length; ) {
    const id = Math.min(a.ids[i] ?? Infinity, b.ids[j] ?? Infinity);
    const impact = combine(
      a.ids[i] === id ? (a.impacts[i++] as number) : 0,
      b.ids[j] === id ? (b.impacts[j++] as number) : 0,
    );
    if (impact === 0) continue;
    ids[length] = id;
    impacts[length++] = impact;
  }
  return { ids: ids.subarray(0, length), impacts: impacts.subarray(0, length) };
}
