/** The numbers of a version, of a tag, or of a range's lower end. Nothing for a branch, a digest or a variable. */
export function numbersOf(version: string | undefined): number[] | undefined {
  // Go gives these to a module from before it had versions, whatever came later.
  if (/\+incompatible|^v0\.0\.0-/.test(version ?? "")) return undefined;
  const digits = /^[\s^~>=v[]*(\d{1,9}(?:\.\d{1,9})*)(?![0-9a-f]{6})/i.exec(version ?? "")?.[1];
  return digits?.split(".").map(Number);
}

/** Only as far as both go: `3.11` may well be `3.11.4`. */
export function isOlder(version: string | undefined, than: string | undefined): boolean {
  const [one = [], other = []] = [numbersOf(version), numbersOf(than)];
  const place = one.findIndex((number, at) => at < other.length && number !== other[at]);
  return place >= 0 && (one[place] as number) < (other[place] as number);
}
