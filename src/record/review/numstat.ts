export interface LineCounts {
  path: string;
  renamedFrom?: string;
  added: number;
  removed: number;
}

/** Reads what git prints for `--numstat -z`. A binary file counts as no lines. */
export function readNumstat(output: string): LineCounts[] {
  return Array.from(
    output.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g),
    ([, added, removed, renamedFrom, path = ""]) => ({
      path,
      renamedFrom,
      added: Number(added) || 0,
      removed: Number(removed) || 0,
    }),
  );
}
