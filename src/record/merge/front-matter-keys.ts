import { splitFrontMatter } from "../../lib/markdown.ts";
import { agreed, mapSides, type Sides } from "./lines.ts";

/**
 * Gives all three sides each key of the front matter that is not in dispute, so that a merge by lines does not take
 * changes to neighbouring keys for a conflict.
 */
export function withAgreedKeys(sides: Sides): Sides {
  const { base, ours, theirs } = mapSides(sides, keysOf);
  if (!base || !ours || !theirs) return sides;
  const keys = [...new Set([...ours.keys(), ...theirs.keys(), ...base.keys()])];
  const aligned = (text: string, own: Map<string, string>): string => {
    const blocks = keys.map((key) => {
      const standing = agreed(mapSides({ base, ours, theirs }, (side) => side.get(key)));
      return standing ? standing.value : own.get(key);
    });
    const { opening, closing, body } = splitFrontMatter(text);
    return opening + blocks.join("") + closing + body;
  };
  return { base: aligned(sides.base, base), ours: aligned(sides.ours, ours), theirs: aligned(sides.theirs, theirs) };
}

/** Each key's lines as they were written. Nothing for a text whose keys cannot be told apart. */
function keysOf(text: string): Map<string, string> | undefined {
  const { yaml } = splitFrontMatter(text);
  const blocks = yaml.split(/^(?=\w)/m);
  const keys = new Map(blocks.map((block) => [block.slice(0, block.indexOf(":")), block]));
  return yaml && keys.size === blocks.length ? keys : undefined;
}
