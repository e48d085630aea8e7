import { useParams } from "wouter";
import { labelOf, numberIn } from "../../src/record/decisions/decision.ts";
import { DecisionDetail } from "./decision-detail.tsx";

export default function DecisionPage() {
  const { number = "" } = useParams();
  const title = labelOf(numberIn(number) ?? 0);
  return (
    <DecisionDetail key={number} reference={number} title={title} parent={{ title: "Decisions", href: "/decisions" }} />
  );
}
