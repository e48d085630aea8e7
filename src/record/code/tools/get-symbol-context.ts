import { relative, resolve, sep } from "node:path";
import * as v from "valibot";
import { described, filledText } from "../../../core/tools/arguments.ts";
import { MAX_REPLY_LENGTH, quoteLine } from "../../../core/tools/quote.ts";
import { defineTool } from "../../../core/tools/tool.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { oneLine } from "../../../lib/text.ts";
import { type CodeSymbol, chunksOf, qualifiedName } from "../chunks.ts";
import { excerptOf, excerptText } from "../excerpts.ts";
import { governedText, openLookup, withDecisions } from "../lookup.ts";

const MAX_NAMESAKES = 5;
const NEIGHBOUR_LENGTH = 3000;

export default defineTool({
  description: "Read one symbol of a file, with the code on either side of it and the decisions that govern the file.",
  input: v.object({
    file_path: described(filledText(2000), "From the project's root"),
    symbol: described(filledText(300), "A name, or Class.method"),
  }),
  positional: ["file_path", "symbol"],
  examples: ["src/holds.ts SeatHolds.expire"],
  effect: "read",
  permission: "code:read",
  localOnly: true,
  async run({ file_path: given, symbol: name }, context) {
    const lookup = await openLookup(context);
    const { root } = lookup.checkout;
    const path = relative(root, resolve(root, given.replaceAll("\\", "/"))).replaceAll(sep, "/");
    const source = await lookup.index.source(path);
    if (!source) {
      throw new PrecedentError("not_found", `${quoteLine(given)} is not among this checkout's source files.`, {
        guidance:
          "Give a path as locate_code shows it. Links, and ignored, secret, binary or minified files are left out.",
      });
    }
    const named = symbolsNamed(source.symbols, name).slice(0, MAX_NAMESAKES);
    if (named.length === 0) {
      const known = [...new Set(source.symbols.map(qualifiedName))].join(", ");
      throw new PrecedentError("not_found", `${oneLine(path)} has no symbol ${quoteLine(name)}.`, {
        guidance: known ? `It has: ${oneLine(known, 1500)}` : "No symbols are known for it. Use search_code.",
      });
    }
    const chunks = chunksOf(source.text.split("\n"), source.symbols);
    const before = chunks.findLast(({ end }) => named.every(({ start }) => end < start));
    const after = chunks.find(({ start }) => named.every(({ end }) => start > end));
    const own = named.map((symbol) => ({ symbol, start: symbol.start, end: symbol.end }));
    const results = [before ?? [], own, after ?? []]
      .flat()
      .map((chunk) => ({ ...excerptOf(source, chunk), is_neighbour: chunk === before || chunk === after }));
    const [file] = await withDecisions(lookup, [{ file_path: path }]);
    return { results, decisions: file?.decisions ?? [] };
  },
  text({ results, decisions }) {
    const share = (MAX_REPLY_LENGTH - 3 * NEIGHBOUR_LENGTH) / results.filter((one) => !one.is_neighbour).length;
    return results
      .map((one) =>
        one.is_neighbour ? excerptText(one, NEIGHBOUR_LENGTH) : excerptText(one, share, governedText(decisions)),
      )
      .join("\n\n");
  },
});

/** Those with exactly this name, or else with this name in another letter case. */
function symbolsNamed(symbols: CodeSymbol[], given: string): CodeSymbol[] {
  const wanted = given
    .trim()
    .replace(/\(\)$/, "")
    .replace(/::|(?<=\w)#/g, ".");
  const matching = (fold: (name: string) => string): CodeSymbol[] =>
    symbols.filter((symbol) => [symbol.name, qualifiedName(symbol)].map(fold).includes(fold(wanted)));
  const exact = matching((name) => name);
  const found = exact.length > 0 ? exact : matching((name) => name.toLowerCase());
  // A constructor has its class's name, and is shown as part of it.
  return found.filter(
    ({ start, end }, place) => !found.slice(0, place).some((outer) => outer.start <= start && outer.end >= end),
  );
}
