const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** Highest first. Numbers count as numbers, and `2.0.0-beta` is below `2.0.0`. */
export function byVersion(a: { version: string }, b: { version: string }): number {
  const [[releaseA, suffixA], [releaseB, suffixB]] = [partsOf(a.version), partsOf(b.version)];
  return naturally(releaseB, releaseA) || Number(!suffixB) - Number(!suffixA) || naturally(suffixB, suffixA);
}

function partsOf(version: string): [release: string, suffix: string] {
  const [release = "", ...rest] = version.replace(/^v(?=\d)/, "").split("-");
  return [release, rest.join("-")];
}
