import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../lib/errors.ts";
import { cleanNote, cleanText, walk } from "./branch.ts";
import { toMarkdown } from "./markdown.ts";
import { toMermaid } from "./mermaid.ts";
import { parseOutline } from "./outline.ts";

const SEEDED = { seed: 20_260_914, numRuns: 1500 };
const shapeOf = (tops) => tops.flatMap((top) => [...walk(top)].map(([{ text }, depth]) => ".".repeat(depth) + text));
const PLAN = ["Plan", ".Pay", "..Cards", "...3DS", "..Wallets", ".Ship"];

const MARKS = [
  "#",
  "##",
  "-",
  "--",
  "---",
  "*",
  "1.",
  ">",
  "`",
  "```",
  "~~~",
  "[[",
  "]]",
  "[[D1]]",
  "\\",
  "(",
  ")",
  '"',
  "%%",
];
const piece = fc.oneof(
  fc.constantFrom(...MARKS, " ", "  ", "\t", "\n", "\r\n", "=", "mindmap", "#35;", "<br>", "%5B", "\u2028"),
  fc.string({ unit: "grapheme", maxLength: 3 }),
);
const noise = (maxLength) => fc.array(piece, { maxLength, size: "max" }).map((pieces) => pieces.join(""));
const { tree } = fc.letrec((tie) => ({
  tree: fc.record({
    text: noise(5).map(cleanText).filter(Boolean),
    note: noise(8).map(cleanNote),
    links: fc.subarray(["D042", "APP-12", "file:a [b]/100%5B.md"]),
    children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie("tree"), { maxLength: 3 })),
  }),
}));

test.each(
  Object.entries({
    "two spaces": "# Plan\n- Pay\n  - Cards\n    - 3DS\n  - Wallets\n- Ship",
    "tabs, CRLF and a BOM": "\ufeff# Plan\r\n* Pay\r\n\t* Cards\r\n\t\t* 3DS\r\n\t* Wallets\r\n* Ship\r\n",
    "numbers, indented too little": "# Plan\n1. Pay\n 1) Cards\n  1. 3DS\n 2) Wallets\n2. Ship",
    "bullets from a word processor":
      "Plan\n====\n•\tPay\n\u00a0\u00a0◦ Cards\n         ▪ 3DS\n\u00a0\u00a0◦ Wallets\n•\tShip",
    "headings that skip levels": "# Plan #\n\n## Pay\n\n#### Cards\n- 3DS\n#### Wallets\n---\n## Ship",
    "no marks at all": "Plan\n  Pay\n    Cards\n      3DS\n    Wallets\n  Ship",
    Mermaid:
      '```mermaid\nmindmap\n  root((Plan))\n    Pay\n    ::icon(fa fa-book)\n      a["Cards"]\n        b{{3DS}}\n      %% later\n      ))Wallets((\n    )Ship(\n```',
  }),
)("an outline with %s gives the same tree", (_title, outline) => {
  expect(shapeOf(parseOutline(outline))).toEqual(PLAN);
});

test("Mermaid's labels may run over lines, follow any id and end in a comment", () => {
  const outline = `%%{
    init: {"theme": "dark"}
  }%%
  mindmap %% of the plan
    root ((Plan))
      a["\`Two
  lines #128512;\`"] %% (later)
        my id[Left open
        b["One (of 3)"]
      c(Also
        two)
      Revenue (Q3)`;
  expect(shapeOf(parseOutline(outline))).toEqual([
    "Plan",
    ".Two lines 😀",
    "..my id[Left open",
    "..One (of 3)",
    ".Also two",
    ".Revenue (Q3)",
  ]);
});

test.each([
  ["1. Set up", "1#46; Set up"],
  ["- [a](b)", "#45; #91;a](b)"],
  ["https://www.a.org", "https#58;//www#46;a.org"],
])("%s is exported so that Mermaid does not read it as Markdown", (text, label) => {
  expect(toMermaid({ text, children: [] })).toContain(`"${label}"`);
});

test("prose, quotes, code and front matter become notes", () => {
  const [plan] = parseOutline(
    "---\ntags:\n- a\n---\n# Plan\nWhy.\n\n- Pay [[D042]] [[Wiki]] [[APP-1]]\n  ```sh\n  # no heading\n    - no item\n  ```\n  > Quoted",
  );
  expect(plan.note).toBe("tags:\n- a\n\nWhy.");
  expect(plan.children).toEqual([
    {
      text: "Pay [[D042]] [[Wiki]]",
      links: ["APP-1"],
      note: "```sh\n# no heading\n  - no item\n```\nQuoted",
      children: [],
    },
  ]);
});

test("any tree comes back from its Markdown", () => {
  fc.assert(
    fc.property(tree, (top) => void expect(parseOutline(toMarkdown(top))).toEqual([top])),
    SEEDED,
  );
});

test("any tree's texts come back from its Mermaid", () => {
  fc.assert(
    fc.property(tree, (top) => void expect(shapeOf(parseOutline(toMermaid(top)))).toEqual(shapeOf([top]))),
    SEEDED,
  );
});

test("any text is read without losing a word, or is refused", () => {
  const lines = fc.array(fc.tuple(noise(3), fc.boolean(), noise(2)), { maxLength: 12 });
  fc.assert(
    fc.property(lines, (parts) => {
      const outline = [
        "# Top",
        ...parts.map(([start, hasWord, end], at) => `${start}${hasWord ? ` word${at}x ` : ""}${end}`),
      ];
      const read = JSON.stringify(parseOutline(outline.join("\n")));
      for (const word of outline.join("").match(/word\d+x/g) ?? []) expect(read).toContain(word);
    }),
    SEEDED,
  );
  fc.assert(
    fc.property(noise(40), (outline) => {
      try {
        for (const top of parseOutline(outline)) expect(parseOutline(toMarkdown(top))).toEqual([top]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    SEEDED,
  );
});

test.each([
  ["a node", `- ${"]]\\".repeat(900_000)}`, /line 1 has more than 1000/],
  ["a note", `# A\n${"` ".repeat(900_000)}`, /more than 20000/],
  ["a heading of spaces", `# a${" ".repeat(2_000_000)}${"#b".repeat(600)}`, /more than 1000/],
  ["nesting", Array.from({ length: 200 }, (_, at) => `${" ".repeat(at)}- a`).join("\n"), /Line 102 .* 100 levels/],
  ["nodes", "- a\n".repeat(50_001), /at most 50000 nodes/],
])("past the limit for %s, an outline is refused", (_title, outline, reason) => {
  expect(() => parseOutline(outline)).toThrow(reason);
});
