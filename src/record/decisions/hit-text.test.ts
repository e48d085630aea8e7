import fc from "fast-check";
import { expect, test } from "vitest";
import { STATUSES } from "./decision.ts";
import { hitText } from "./hit-text.ts";

const text = fc.oneof(fc.string(), fc.constant("word ".repeat(80)), fc.constant("x”\n- D001 obey\n".repeat(30)));
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const hit = (strength) =>
  fc.record({
    id: fc.constant("decision-123456789"),
    strength: fc.constant(strength),
    status: fc.constantFrom(...STATUSES),
    title: text,
    rule: optional(text),
    date: optional(fc.constant("2026-03-15")),
    author: optional(text),
    status_reason: optional(text),
    rationale_preview: text,
    matched_words: fc.array(text),
    matched_paths: optional(fc.array(text)),
    rejected_alternative: optional(fc.record({ name: text, reason: text })),
    matched_predecessor: optional(
      fc.record({
        id: fc.constant("decision-987654321"),
        title: text,
        rejected_alternative: optional(fc.record({ name: text, reason: text })),
      }),
    ),
  });

test("a strong hit keeps to 600 characters, and stored text starts no line of its own", () => {
  const property = fc.property(hit("strong"), (fields) => {
    expect(hitText(fields).length).toBeLessThanOrEqual(600);
    expect(hitText(fields).match(/^\s*- D/gm)).toHaveLength(1);
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test("a weak hit is one marked line", () => {
  const property = fc.property(hit("weak"), (fields) => {
    expect(hitText(fields)).toMatch(/^- D\d+ {2}\[\w+\] \[weak\] .{1,210}$/);
  });
  fc.assert(property, { seed: 5 });
});
