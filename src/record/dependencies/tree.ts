import type { Dependency, Named } from "./dependency.ts";

/** A parsed file of any format, with its lines. An item of a list has no key, and an XML attribute is a child. */
export interface Tree {
  key: string;
  line: number;
  text?: string;
  /** Where the text starts, if not on the key's line. */
  textLine?: number;
  children: Tree[];
}

type Step = string | RegExp;

/** What lies at a path of keys. `*` stands for any key, and for the items of a list. */
export function select(tree: Tree, ...path: Step[]): Tree[] {
  return path.reduce(
    (found: Tree[], step) =>
      found.flatMap(({ children }) =>
        children.filter(({ key }) => (typeof step === "string" ? step === "*" || step === key : step.test(key))),
      ),
    [tree],
  );
}

export function textAt(tree: Tree, ...path: Step[]): string | undefined {
  return select(tree, ...path)[0]?.text;
}

export function descendants(tree: Tree, found: Tree[] = []): Tree[] {
  for (const child of tree.children) {
    found.push(child);
    descendants(child, found);
  }
  return found;
}

/** The dependency that each node names, if it names one. */
export function declared(nodes: Tree[], read: (node: Tree) => Named | undefined): Dependency[] {
  return nodes.flatMap((node) => {
    const named = read(node);
    return named?.name ? { ...named, line: node.line } : [];
  });
}
