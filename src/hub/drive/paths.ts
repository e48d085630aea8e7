import { Refusal } from "../../lib/errors.ts";

export const MAX_PATH_LENGTH = 500;

/** A path in its one spelling: no slash at either end, and empty for the top folder. */
export function cleanPath(typed: string): string {
  const names = typed
    .toWellFormed()
    .normalize()
    .split(/[/\\]/)
    .map((name) => name.trim())
    .filter((name) => name !== "" && name !== ".");
  const path = names.join("/");
  if (names.includes("..")) throw invalidPath("A path may not hold `..`.");
  if (/[\p{Cc}\u2028-\u202e\u2066-\u2069]/u.test(path)) throw invalidPath("A path may not hold control characters.");
  if (path.length > MAX_PATH_LENGTH) throw tooLong();
  return path;
}

export function tooLong(): Refusal {
  return invalidPath(`A path may have at most ${MAX_PATH_LENGTH} characters.`);
}

export function invalidPath(reason: string): Refusal {
  return new Refusal("invalid_path", reason, { guidance: "Give it from the top of the drive, such as plans/q3.md." });
}

/** Letter case is kept but tells no two paths apart, as on most members' own disks. */
export function keyOf(path: string): string {
  return path.toLowerCase();
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function joinPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}
