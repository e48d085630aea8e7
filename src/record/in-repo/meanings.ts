import { normalized } from "../../lib/text-file.ts";
import { decisionNumberOf } from "../decisions/decision.ts";
import {
  confirmedSuccessors,
  confirmedTarget,
  type Holders,
  holdersAmong,
  numbersOf,
  only,
  pinFor,
  pinned,
  pinOf,
} from "../decisions/links.ts";
import { QUESTIONS_PATH } from "../decisions/questions.ts";
import type { Reference } from "../merge/references.ts";
import { wordsOf } from "../merge/renumber.ts";
import { type Claimant, type DecisionClaimant, decisionIn, type QuestionClaimant, questionsIn } from "./claimants.ts";
import type { GitChange, Provenance } from "./provenance.ts";

/** A reference where it stands. `within` is the decision whose file that is. */
export interface Mention extends Reference {
  path: string;
  lines: string[];
  within: DecisionClaimant | undefined;
}

/** Tells which decision or question an author meant by a number that several have, or have had. */
export class Meanings {
  readonly #provenance: Provenance;
  readonly #decisions: Holders<DecisionClaimant>;
  readonly #questions: Holders<QuestionClaimant>;
  readonly #lastMove: GitChange | undefined;

  constructor(provenance: Provenance, decisions: DecisionClaimant[], questions: QuestionClaimant[]) {
    this.#provenance = provenance;
    this.#decisions = holdersAmong(decisions);
    this.#questions = holdersAmong(questions);
    const moves = [...decisions, ...questions]
      .filter(({ formerly }) => formerly?.length)
      .map((one) => provenance.originOf(one));
    this.#lastMove = moves.sort((a, b) => b.committedAt - a.committedAt)[0];
  }

  candidatesFor({ kind, number }: Reference): Claimant[] {
    return kind === "D" ? this.#decisions(number) : this.#questions(number);
  }

  /** Nothing if it could be either. */
  of(mention: Mention): Claimant | undefined {
    return (mention.kind === "D" ? this.#byRecord(mention) : undefined) ?? this.#byHistory(mention);
  }

  /** Whether the last renumbering had this line before it, and so has already listed it if it was in doubt. */
  wasListed(mention: Mention): boolean {
    return this.#lastMove !== undefined && this.#stoodAt(this.#lastMove, mention);
  }

  /** What the documents say themselves holds in any clone, whatever was done to the history. */
  #byRecord({ number, key, lines, line, within }: Mention): Claimant | undefined {
    const candidates = this.#decisions(number);
    const named = only(candidates.filter(({ path }) => lines[line]?.includes(path.slice(path.lastIndexOf("/") + 1))));
    if (named || !within) return named;
    if (key === "superseded_by" || key === "status")
      return confirmedSuccessors(this.#decisions, within).sort((a, b) => a.to - b.to)[0];
    // An update may come from a branch on which the number meant another.
    const isUpdate = lines.slice(0, line + 1).some((text) => text.startsWith("*Update (v"));
    const pin = isUpdate ? undefined : pinFor(within, number);
    if (pin) return pinned(this.#decisions, pin);
    return key === "supersedes" ? confirmedTarget(candidates, within) : undefined;
  }

  #byHistory(mention: Mention): Claimant | undefined {
    const { path, number, lines, line, within } = mention;
    const present = this.candidatesFor(mention).filter((one) => one.number === number);
    const writers = this.#provenance.writersOf(path, within ? numbersOf(within) : [], lines[line] ?? "");
    for (const writer of writers) {
      const seen = writer.id === undefined ? present : this.#holdersAt(writer, mention);
      const meant = only(seen) ?? this.#ownAmong(seen, writer);
      if (!meant) continue;
      if (meant.number === number) return this.#mayPredateMove(writer, mention) ? undefined : meant;
      // A line that stood when that one was renumbered was settled then, and speaks in the new numbers.
      return this.#stoodAt(this.#provenance.originOf(meant), mention) ? only(present) : meant;
    }
    return undefined;
  }

  /** Today's decisions or questions that had the number in a commit. */
  #holdersAt(change: GitChange, { kind, number }: Reference): Claimant[] {
    const documentAt = (path: string) => ({ path, text: this.#provenance.textAt(change, path) ?? "" });
    if (kind === "Q") {
      const then = questionsIn(documentAt(QUESTIONS_PATH)).filter((one) => one.number === number);
      const words = then.map(({ question }) => wordsOf(question));
      return this.#questions(number).filter(({ question }) => words.includes(wordsOf(question)));
    }
    const paths = this.#provenance.decisionPathsAt(change).filter((path) => decisionNumberOf(path) === number);
    return paths
      .flatMap((path) => decisionIn(documentAt(path)) ?? [])
      .flatMap((one) => pinned(this.#decisions, pinOf(one)) ?? []);
  }

  /** A rebase or a squash on a forge puts a branch on top of another, which its author had not seen. */
  #ownAmong(seen: Claimant[], writer: GitChange): Claimant | undefined {
    const origins = seen.map((one) => this.#provenance.originOf(one));
    const last = only(origins.filter((origin) => origins.every((other) => this.#provenance.includes(origin, other))));
    return last?.id && writer.writtenAt <= last.committedAt ? seen[origins.indexOf(last)] : undefined;
  }

  /** Whether the line was written before another gave up the number, and only then rebased past that. */
  #mayPredateMove(writer: GitChange, mention: Mention): boolean {
    return this.candidatesFor(mention)
      .filter(({ number }) => number !== mention.number)
      .map((one) => this.#provenance.originOf(one))
      .some(
        (move) => move !== writer && writer.writtenAt < move.committedAt && this.#provenance.includes(writer, move),
      );
  }

  #stoodAt(change: GitChange, { path, lines, line }: Mention): boolean {
    if (change.id === undefined) return true;
    return normalized(this.#provenance.textAt(change, path) ?? "")
      .split("\n")
      .includes(lines[line] ?? "");
  }
}
