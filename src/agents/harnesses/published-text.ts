import type { Harness } from "./hub/harnesses.ts";
import type { Version } from "./hub/versions.ts";

export type Published = Version & Pick<Harness, "slug" | "visibility">;

export function approverOf({ visibility }: Pick<Harness, "visibility">): string {
  return visibility === "org" ? "an admin" : "a person";
}

export function publishedText(published: Published): string {
  const name = `${published.slug} ${published.version}`;
  // A command may be run in another project, where the slug means another harness.
  const { harness_id: id, version } = published;
  return published.status === "proposed"
    ? `Proposed ${name}. Nobody can install it until ${approverOf(published)} approves it, in the inbox or with \`precedent approve-harness-version ${id} ${version}\`.`
    : `Published ${name}. Install it with: precedent harness install ${id}`;
}
