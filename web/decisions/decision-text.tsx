import { Ban } from "lucide-react";
import type { ResultOf } from "../api/client.ts";
import { Markdown } from "../ui/markdown.tsx";
import { Section } from "../ui/page.tsx";

export function DecisionText({ decision, links }: Pick<ResultOf<"show_decision">, "decision" | "links">) {
  const { title, status, preface, rationale, rejected, appendix } = decision;
  // Whoever approves a proposal sees every word of it.
  const isSettled = status !== "proposed";
  const reading = { links, rendersHtml: isSettled };
  return (
    <>
      {preface && <Markdown {...reading}>{preface}</Markdown>}
      <Markdown {...reading} title={isSettled ? title : undefined}>
        {rationale}
      </Markdown>
      {rejected.length > 0 && (
        <Section title="Rejected alternatives">
          <ul className="card">
            {rejected.map(({ name, reason }) => (
              <li key={name} className="row tall">
                <Ban data-tone="red" />
                <div className="grow stack tight">
                  <strong>{name}</strong>
                  <Markdown {...reading}>{reason}</Markdown>
                </div>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {appendix && <Markdown {...reading}>{appendix}</Markdown>}
    </>
  );
}
