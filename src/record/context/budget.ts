import { quoteBlock } from "../../core/tools/quote.ts";
import { linesWithin } from "../../lib/text.ts";

/** One part of a briefing. */
export interface Section {
  /** When the budget is short, the section with the lowest number is served first. */
  priority: number;
  /** At most `room` characters, saying what it left out. With too little room, that note alone, whatever its length. */
  render(room: number): string;
}

/** Enough for a section's heading and its note on what was left out. */
const NOTE_ROOM = 160;

/**
 * Joins the sections in their order, within `budget` characters. Half of the budget is shared evenly, so that no
 * section crowds the others out, and the rest goes by priority.
 */
export function fitSections(sections: Section[], budget: number): string {
  const parts = sections.map((section) => ({ section, text: section.render(budget) })).filter(({ text }) => text);
  const available = budget - 2 * parts.length;
  const share = Math.max(NOTE_ROOM, Math.floor(available / 2 / parts.length));
  let spare = parts.reduce((left, { text }) => left - Math.min(text.length, share), available);
  for (const part of parts.toSorted((a, b) => a.section.priority - b.section.priority)) {
    const room = Math.min(part.text.length, share) + Math.max(0, spare);
    const reserved = Math.min(part.text.length, share);
    if (part.text.length > room) part.text = part.section.render(room);
    spare -= part.text.length - reserved;
  }
  return parts.map(({ text }) => text).join("\n\n");
}

export interface ListOptions {
  heading: string;
  priority: number;
  /** Most wanted first. */
  entries: string[];
  /** The same entries at greater length. The room that is left once all are in goes to these, from the first. */
  fuller?: string[];
  /** How many there are in the record, which may be more than `entries`. */
  total: number;
  /** How to get the rest, which may depend on how many are shown. */
  more: string | ((shown: number) => string);
  /** Entries are blocks with a blank line between them, rather than lines. */
  spaced?: boolean;
  /** Shows the entries that fit in the opposite order. */
  reversed?: boolean;
}

export function listSection({
  heading,
  priority,
  entries,
  fuller,
  total,
  more,
  spaced,
  reversed,
}: ListOptions): Section {
  const padded = spaced ? entries.map((entry) => `${entry}\n`) : entries;
  const render = (room: number): string => {
    if (total === 0) return "";
    const fitsWhole = entries.length === total && linesWithin(padded, room - heading.length).length === total;
    const listRoom = room - (fitsWhole ? heading.length : NOTE_ROOM);
    const shown = fuller ? filledOut(linesWithin(padded, listRoom), fuller, listRoom) : linesWithin(padded, listRoom);
    const rest = typeof more === "string" ? more : more(shown.length);
    const note = fitsWhole ? [] : [`(${total - shown.length} more: ${rest})`];
    return [heading, ...(reversed ? shown.toReversed() : shown), ...note].join("\n").trimEnd();
  };
  return { priority, render };
}

function filledOut(lines: string[], fuller: string[], room: number): string[] {
  let spare = lines.reduce((left, line) => left - line.length - 1, room);
  return lines.map((line, index) => {
    const full = fuller[index] ?? line;
    if (full.length - line.length > spare) return line;
    spare -= full.length - line.length;
    return full;
  });
}

/** A stored document, or part of one, under a heading. */
export function textSection(heading: string, priority: number, text: string | undefined, path: string): Section {
  const rest = (): string => `get_raw_file ${path}`;
  const render = (room: number): string => {
    if (!text) return "";
    const whole = text.length < room ? `${heading}\n${quoteBlock(text)}` : undefined;
    return whole && whole.length <= room
      ? whole
      : `${heading}\n${quoteBlock(text, { maxLength: Math.max(0, room - NOTE_ROOM), rest })}`;
  };
  return { priority, render };
}
