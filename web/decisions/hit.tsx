import { Ban, History } from "lucide-react";
import { labelOf, numberIn } from "../../src/record/decisions/decision.ts";
import type { HitFields } from "../../src/record/decisions/related.ts";
import { Badge } from "../ui/badge.tsx";
import { Highlight } from "../ui/highlight.tsx";
import { Row } from "../ui/list.tsx";
import { withoutMarks } from "../ui/words.ts";
import { type Listed, StatusBadge, StatusIcon } from "./status.tsx";

export function listedOf(hit: HitFields): Listed {
  return { ...hit, number: numberIn(hit.id) ?? 0 };
}

/** A decision that bears on something, with every reason why it came up. */
export function Hit({ hit }: { hit: HitFields }) {
  const { number, status } = listedOf(hit);
  const { matched_words: words, matched_paths: paths = [], matched_predecessor: old } = hit;
  const [rejected, former] = status === "active" ? [hit.rejected_alternative, old?.rejected_alternative] : [];
  return (
    <Row href={`/decisions/${number}`} isTall>
      <StatusIcon status={status} />
      <div className="grow stack tight">
        <div className="inline">
          <strong className="grow">
            <span className="id">{labelOf(number)}</span> <Highlight text={hit.title} words={words} />
          </strong>
          {status !== "active" && <StatusBadge status={status} />}
          {hit.strength === "weak" && <Badge>Weak match</Badge>}
        </div>
        <p className="muted clamp">
          <Highlight text={withoutMarks(hit.status_reason ?? hit.rationale_preview)} words={words} />
        </p>
        {rejected && (
          <p className="reason">
            <Ban data-tone="red" />
            <span>
              <strong>Ruled out: {rejected.name}.</strong> {withoutMarks(rejected.reason)}
            </span>
          </p>
        )}
        {old && (
          <p className="reason muted">
            <History />
            <span>
              Replaces {labelOf(numberIn(old.id) ?? 0)}, “{old.title}”, which matched
              {former && ` and had rejected ${former.name}. ${withoutMarks(former.reason)}`}
            </span>
          </p>
        )}
        <div className="inline wrap small muted">
          {words.length + paths.length > 0 ? "Matched" : "Matched by meaning"}
          {paths.map((path) => (
            <Badge key={path} tone="blue">
              {path}
            </Badge>
          ))}
          {words.slice(0, 8).map((word) => (
            <Badge key={word}>{word}</Badge>
          ))}
        </div>
      </div>
    </Row>
  );
}
