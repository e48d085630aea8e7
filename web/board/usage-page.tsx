import "./charts.css";
import { ChartColumn } from "lucide-react";
import { Link } from "wouter";
import type { Usage } from "../../src/hub/board/usage.ts";
import type { ReadOptions } from "../api/tools.ts";
import { useTool } from "../api/tools.ts";
import { Tabs } from "../ui/form.tsx";
import { Page, Section, useParameter } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { dollars, duration, roughly } from "./amounts.ts";

interface Measure {
  label: string;
  of(usage: Usage): number;
  format(amount: number): string;
}

const MEASURES = {
  cost: { label: "Cost", of: (usage) => usage.cost_usd, format: dollars },
  tokens: { label: "Tokens", of: (usage) => usage.tokens_in + usage.tokens_out, format: roughly },
  time: { label: "Time", of: (usage) => usage.duration_ms, format: duration },
} satisfies Record<string, Measure>;

const SPANS = ["7", "30", "90"];
const MAX_SHARES = 8;
const ON_USAGE: ReadOptions = { changesWith: ["run.", "usage."], keepPrevious: true };
const dayFormat = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

export default function UsagePage() {
  const [asked, setSpan] = useParameter("days", "30");
  const [wanted, setMeasured] = useParameter<keyof typeof MEASURES | "">("of");
  const span = SPANS.includes(asked) ? Number(asked) : 30;
  const days = Array.from({ length: span }, (_, at) =>
    new Date(Date.now() - (span - 1 - at) * 86_400_000).toISOString().slice(0, 10),
  );
  const daily = useTool("get_usage_summary", { level: "day", from: days[0] }, ON_USAGE);
  const measured = wanted || (daily.data?.total.cost_usd === 0 ? "tokens" : "cost");
  const measure: Measure = MEASURES[measured] ?? MEASURES.cost;
  const spans = SPANS.map((value) => ({ value, label: `${value} days` }));
  return (
    <Page title="Usage" actions={<Tabs label="Period" options={spans} value={asked} onChange={setSpan} />}>
      <Loaded query={daily}>
        {({ total, rows }) =>
          total.entries === 0 ? (
            <Empty icon={ChartColumn} title="Nothing was spent in this time">
              Assign a task to an agent, and each run's cost, tokens and time are added up here.
            </Empty>
          ) : (
            <div className="reading">
              <div className="figures">
                {Object.entries(MEASURES).map(([name, { label, of, format }]) => (
                  <button
                    key={name}
                    type="button"
                    className="card padded"
                    aria-pressed={name === measured}
                    onClick={() => setMeasured(name as keyof typeof MEASURES)}
                  >
                    <span className="muted small">{label}</span>
                    <span className="title">{format(of(total))}</span>
                  </button>
                ))}
              </div>
              <Section title={`${measure.label} by day`}>
                <DayChart days={days} amounts={new Map(rows.map((row) => [row.name, measure.of(row)]))} {...measure} />
              </Section>
              {(["member", "model", "task"] as const).map((level) => (
                <Shares key={level} level={level} from={days[0]} {...measure} />
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function DayChart({ days, amounts, format }: { days: string[]; amounts: Map<string | null, number> } & Measure) {
  const most = Math.max(...amounts.values());
  const nameOf = (day = ""): string => dayFormat.format(Date.parse(day));
  return (
    <div className="card padded">
      <p className="muted small">{format(most)}</p>
      <ul className="day-chart">
        {days.map((day) => {
          const amount = amounts.get(day) ?? 0;
          const text = `${nameOf(day)}: ${amounts.has(day) ? format(amount) : "nothing"}`;
          return (
            <li key={day} title={text} aria-label={text}>
              <span style={{ height: `${(100 * amount) / (most || 1)}%` }} />
            </li>
          );
        })}
      </ul>
      <p className="inline muted small">
        <span className="grow">{nameOf(days[0])}</span> {nameOf(days.at(-1))}
      </p>
    </div>
  );
}

function Shares({ level, from, of, format }: { level: "member" | "model" | "task"; from?: string } & Measure) {
  const all = useTool("get_usage_summary", { level, from, limit: 1000 }, ON_USAGE).data?.rows ?? [];
  const rows = all
    .filter((row) => row.name || level !== "task")
    .toSorted((a, b) => of(b) - of(a))
    .slice(0, MAX_SHARES);
  if (rows.length === 0) return null;
  const most = Math.max(...rows.map(of));
  return (
    <Section title={`By ${level}`}>
      <ul className="shares">
        {rows.map((row) => (
          <li key={row.name}>
            {level === "task" && row.name ? (
              <Link className="link truncate" href={`/board/${row.name}`}>
                {row.name}
              </Link>
            ) : (
              <span className="truncate">{row.name ?? `No ${level}`}</span>
            )}
            <span className="meter">
              <span style={{ width: `${(100 * of(row)) / (most || 1)}%` }} />
            </span>
            <span className="id">{format(of(row))}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
