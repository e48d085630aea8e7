import { MessageSquareWarning } from "lucide-react";
import { Link } from "wouter";
import type { LoggedHit } from "../../src/agents/hooks/hit-log.ts";
import { numberIn } from "../../src/record/decisions/decision.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { evidenceOf } from "../triggers/evidence.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Tabs } from "../ui/form.tsx";
import { Row } from "../ui/list.tsx";
import { Page, Section, useParameter } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";

const MAX_HITS = 200;
const PERIODS = ["1", "7", "30"].map((value) => ({ value, label: value === "1" ? "24 hours" : `${value} days` }));
const TONES: Record<LoggedHit["outcome"], Tone> = {
  told: "grey",
  advised: "blue",
  stopped: "red",
  overridden: "amber",
  asked: "purple",
};

export default function WhyPage() {
  const write = useWrite();
  const [days, setDays] = useParameter("days", "7");
  const query = useTool("why", { days: Number(days), limit: MAX_HITS }, { changesWith: ["hooks.", "record."] });
  // The rows move, so the second half of a double click would land on another hit.
  const mark = (hit: string | undefined, undo: boolean) =>
    hit && (
      <Button variant="quiet" onClick={({ detail }) => detail < 2 && report(write("mark_wrong", { hit, undo }))}>
        {undo ? "Take back" : "Mark as wrong"}
      </Button>
    );
  return (
    <Page
      title="What agents were told"
      toolbar={<Tabs label="Period" options={PERIODS} value={days} onChange={setDays} />}
    >
      <Loaded query={query}>
        {({ guard, total, counts, subjects, hits, marked_wrong: marks }) => (
          <div className="reading">
            {total === 0 ? (
              <Empty icon={MessageSquareWarning} title="The hooks have said nothing">
                What they tell an agent on this machine, and what they stop, appears here. <code>precedent doctor</code>{" "}
                checks that they are wired.
              </Empty>
            ) : (
              <div className="inline wrap">
                <Counts counts={counts} />
                <span className="muted small">
                  <code>hooks.guard</code> is {guard}
                </span>
              </div>
            )}
            {marks.length > 0 && (
              <Section
                title="Marked wrong"
                hint="These do not come back on this machine. To mend one for the team, change its triggers."
              >
                <div className="card">
                  {marks.map((one) => (
                    <Row key={one.id}>
                      <div className="grow">
                        <Subject {...one} />
                        <p className="muted">On {evidenceOf(one)}</p>
                      </div>
                      {mark(one.id, true)}
                    </Row>
                  ))}
                </div>
              </Section>
            )}
            {subjects.length > 1 && (
              <Section title="Most often">
                <div className="card">
                  {subjects.map((one) => (
                    <Row key={one.subject}>
                      <div className="grow inline wrap">
                        <div className="grow">
                          <Subject {...one} />
                        </div>
                        <Counts counts={one.counts} />
                      </div>
                    </Row>
                  ))}
                </div>
              </Section>
            )}
            {total > 0 && (
              <Section title="Newest first" hint={total > hits.length && `The last ${hits.length} of ${total}.`}>
                <div className="card">
                  {hits.map((hit, place) => (
                    <Row key={String(total - place)}>
                      <div className="grow stack tight">
                        {hit.subject ? <Subject {...hit} /> : <p>{unnamed(hit)}</p>}
                        <p className="inline wrap muted">
                          <Badge tone={TONES[hit.outcome]}>{sentenceCase(hit.outcome)}</Badge>
                          <span>
                            {sentenceCase(hit.moment)}
                            {hit.evidence === "command" ? ` ${hit.matched}` : hit.evidence && `, on ${evidenceOf(hit)}`}
                          </span>
                          <Time value={hit.time} />
                        </p>
                      </div>
                      {hit.is_wrong ? <Badge>Marked wrong</Badge> : mark(hit.id, false)}
                    </Row>
                  ))}
                </div>
              </Section>
            )}
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function unnamed({ moment, evidence }: LoggedHit): string {
  if (evidence === "command") return "An act that is for a person";
  return moment === "start" ? "The rules in force" : "A reminder";
}

function Counts({ counts }: { counts: Record<LoggedHit["outcome"], number> }) {
  return (Object.entries(counts) as [LoggedHit["outcome"], number][]).map(
    ([outcome, count]) => count > 0 && <Badge key={outcome} tone={TONES[outcome]}>{`${count} ${outcome}`}</Badge>,
  );
}

/** One with no title is a finding from history, or has been deleted. */
function Subject({ subject = "", title }: { subject?: string; title?: string }) {
  if (title === undefined)
    return (
      <p>
        {/^[0-9a-f]{8}-/.test(subject) && "From history: "}
        <span className="id">{subject}</span>
      </p>
    );
  const number = numberIn(subject);
  const entry = `/${subject.startsWith("con-") ? "conventions" : "memories"}/${subject}`;
  return (
    <Link className="row-title" href={number === undefined ? entry : `/decisions/${number}`}>
      {number !== undefined && <span className="id">{subject}</span>} {title}
    </Link>
  );
}
