import { CircleHelp, SearchX } from "lucide-react";
import { useParams } from "wouter";
import { labelOf } from "../../src/record/decisions/decision.ts";
import type { Standing } from "../../src/record/decisions/questions.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { Badge } from "../ui/badge.tsx";
import { LongList, Row } from "../ui/list.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded, Problems } from "../ui/states.tsx";
import { sentenceCase } from "../ui/words.ts";
import Question from "./question.tsx";

const QUESTIONS = { title: "Questions", href: "/questions" };

export default function QuestionsPage() {
  const { id } = useParams();
  const query = useTool("list_questions", {}, ON_RECORD);
  const open = query.data?.questions.find((one) => one.id === id || encodeURIComponent(one.id) === id);
  if (open) return <Question key={open.id} {...open} parent={QUESTIONS} />;
  return (
    <Page title={id ?? QUESTIONS.title} parent={id ? QUESTIONS : undefined}>
      <Problems problems={query.data?.problems} />
      <Loaded query={query}>
        {({ questions }) =>
          id ? (
            <Empty icon={SearchX} title="Not found">
              There is no such question. Check the address, or search for it.
            </Empty>
          ) : (
            <Questions questions={questions} />
          )
        }
      </Loaded>
    </Page>
  );
}

function Questions({ questions }: { questions: Standing[] }) {
  if (questions.length === 0) {
    return (
      <Empty icon={CircleHelp} title="No questions yet">
        What an agent asks is kept here, with the decision that answered it or the reason for dismissing it.
      </Empty>
    );
  }
  return (
    <LongList items={questions}>
      {({ id, text, status, resolved_by: answer }) => (
        <Row key={id} href={`/questions/${encodeURIComponent(id)}`}>
          <CircleHelp data-tone={status === "open" ? "blue" : "grey"} />
          <span className="id">{id}</span>
          <span className="grow clamp">{text.split(" (context: ")[0]}</span>
          <Badge>{answer === undefined ? sentenceCase(status) : `Resolved by ${labelOf(answer)}`}</Badge>
        </Row>
      )}
    </LongList>
  );
}
