import { BookCheck, Brain, CircleHelp, FileText, SquareCheck } from "lucide-react";
import type { ReactNode } from "react";
import { labelOf, numberIn } from "../../src/record/decisions/decision.ts";
import type { HitFields } from "../../src/record/decisions/related.ts";
import type { ResultOf } from "../api/client.ts";
import { useTool } from "../api/tools.ts";
import { ON_BOARD } from "../board/marks.tsx";
import { useAllDecisions } from "../decisions/all.ts";
import { type Listed, StatusIcon, standingOf } from "../decisions/status.tsx";
import { useSettled } from "../ui/form.tsx";
import { matcherOf } from "../ui/search-box.tsx";
import { sentenceCase } from "../ui/words.ts";

export interface Found {
  kind: string;
  href: string;
  icon: ReactNode;
  label?: string;
  title: string;
  snippet?: string;
}

/** What matches in the whole project, as it is typed. */
export function useSearch(typed: string, limit: number) {
  const query = useSettled(typed.trim());
  const searched = useTool(
    "global_search",
    { query, limit },
    { ...ON_BOARD, enabled: query !== "", keepPrevious: true },
  );
  // The hub gives only decisions in force, so an id or a superseded one is looked for in the list.
  const decisions = useAllDecisions(query !== "").data?.decisions ?? [];
  const matches = matcherOf(query);
  const named = /^d?\d+$/i.test(query) ? decisions.filter(({ number }) => number === numberIn(query)) : [];
  const titled = decisions.filter(({ title }) => matches(title)).slice(0, limit);
  const all = [
    ...named.map(foundDecision),
    ...(searched.data?.results.map(foundOf) ?? []),
    ...titled.map(foundDecision),
  ];
  const found: Found[] = query
    ? all.filter((one, place) => all.findIndex(({ href }) => href === one.href) === place)
    : [];
  return { searched, found };
}

function foundOf(
  result: ResultOf<"global_search">["results"][number] &
    Partial<Omit<HitFields, "title">> & {
      snippet?: string;
      content?: string;
      change_name?: string;
      question_status?: string;
    },
): Found {
  const { kind, id, title = sentenceCase(id), snippet = result.rationale_preview ?? result.content } = result;
  const common = { kind, title, snippet };
  if (kind === "task") return { ...common, href: `/board/${id}`, label: id, icon: <SquareCheck data-tone="grey" /> };
  if (kind === "question")
    return {
      ...common,
      href: `/questions/${encodeURIComponent(id)}`,
      label: id,
      snippet: sentenceCase(result.question_status ?? ""),
      icon: <CircleHelp data-tone={result.question_status === "open" ? "blue" : "grey"} />,
    };
  if (kind === "memory") return { ...common, href: `/memories/${id}`, icon: <Brain data-tone="grey" /> };
  if (kind === "convention") return { ...common, href: `/conventions/${id}`, icon: <BookCheck data-tone="grey" /> };
  if (kind === "spec")
    return {
      ...common,
      href: `/specs/${result.change_name ? "changes" : "living"}/${id}`,
      icon: <FileText data-tone="grey" />,
    };
  return { ...foundDecision({ number: numberIn(id) ?? 0, title, status: result.status ?? "active" }), snippet };
}

function foundDecision({ number, title, ...decision }: Listed): Found {
  return {
    kind: "decision",
    href: `/decisions/${number}`,
    label: labelOf(number),
    title,
    icon: <StatusIcon status={standingOf(decision)} />,
  };
}
