/** Keeps a statement's parameters far below what either database allows. */
const ROWS_PER_STATEMENT = 100;

export function* chunksOf<Item>(items: Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += ROWS_PER_STATEMENT)
    yield items.slice(start, start + ROWS_PER_STATEMENT);
}
