import type { Store } from "../../core/store/store.ts";
import type { Finding } from "./finding.ts";

/** A file each, so that two people who dismiss at once never conflict. */
const FOLDER = "dismissed-findings";

export function dismissalPathOf({ id }: Pick<Finding, "id">): string {
  return `${FOLDER}/${id}.md`;
}

export async function withoutDismissed<One extends Finding>(store: Store, findings: One[]): Promise<One[]> {
  if (findings.length === 0) return findings;
  await store.refresh([FOLDER]);
  const dismissed = new Set(await store.list(FOLDER));
  return findings.filter((finding) => !dismissed.has(dismissalPathOf(finding)));
}
