import { Link } from "wouter";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { useSettled } from "../ui/form.tsx";
import { Section } from "../ui/page.tsx";
import { type AnyEntry, KINDS, type Noun } from "./kinds.ts";

const MOST_ALIKE = 3;
const MAX_QUERY = 5000;

const whyOf = ({ status_reason: reason }: AnyEntry): string =>
  reason ? `Why it was rejected: ${reason}` : "It was rejected, with no reason given.";

/** The changes to an entry that were rejected. They are in no list, so this is where their authors learn of it. */
export function RejectedChanges({ noun, id }: { noun: Noun; id: string }) {
  const { data } = useTool(
    noun === "memory" ? "list_memories" : "list_conventions",
    { status: "rejected", include_archived: true, limit: 200 },
    ON_RECORD,
  );
  const all: AnyEntry[] = !data ? [] : "memories" in data ? data.memories : data.conventions;
  const changes = all.filter(({ replaces }) => replaces === id);
  if (changes.length === 0) return null;
  return (
    <Section title="Rejected changes">
      {changes.map((change) => (
        <p key={change.id}>
          <Link className="link" href={`${KINDS[noun].href}/${change.id}`}>
            A change{change.author && ` by ${change.author}`}
          </Link>
          . {whyOf(change)}
        </p>
      ))}
    </Section>
  );
}

/** Rejected conventions that are like the one being typed. */
export function RejectedAlike({ typed }: { typed: string }) {
  const query = useSettled(typed.trim().slice(0, MAX_QUERY), 300);
  const { data } = useTool("list_conventions", { status: "rejected", query }, { enabled: query !== "" });
  const alike = data?.conventions.filter(({ replaces }) => !replaces).slice(0, MOST_ALIKE) ?? [];
  if (alike.length === 0) return null;
  return (
    <div className="stack tight">
      <p className="muted small">Check that it does not repeat these</p>
      {alike.map((convention) => (
        <p key={convention.id}>
          {convention.title} <span className="muted">{whyOf(convention)}</span>
        </p>
      ))}
    </div>
  );
}
