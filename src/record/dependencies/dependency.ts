export type Ecosystem =
  | "npm"
  | "pypi"
  | "conda"
  | "cargo"
  | "go"
  | "gem"
  | "composer"
  | "maven"
  | "nuget"
  | "hex"
  | "swift"
  | "pub"
  | "helm"
  | "terraform"
  /** A container image, without its tag. */
  | "image"
  /** A step of a GitHub workflow. */
  | "action"
  /** A package of the operating system. */
  | "system"
  /** The version of a language or tool that the project runs on. */
  | "runtime";

export interface Dependency {
  ecosystem: Ecosystem;
  /** As its registry has it, whatever the project calls it. Maven's is `group:artifact`. */
  name: string;
  /** As written: a version, a range or a tag. */
  version?: string;
  /** From 1. */
  line: number;
}

export type Named = Omit<Dependency, "line">;

/** Gives the line of an offset in the text. */
export function lineFinder(text: string): (offset: number) => number {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}
