import type { ColumnBuilderCallback } from "kysely";

export const key: ColumnBuilderCallback = (column) => column.primaryKey().notNull();
export const required: ColumnBuilderCallback = (column) => column.notNull();

/** The row goes when the row that it names, such as `projects.id`, goes. */
export function belongsTo(owner: string): ColumnBuilderCallback {
  return (column) => column.notNull().references(owner).onDelete("cascade");
}
