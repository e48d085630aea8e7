import type { WorkingFolder } from "../../lib/git-checkout.ts";

export interface Checkout extends WorkingFolder {
  /** The folder that belongs to the project, which paths in `files_affected` start from. */
  root: string;
}
