import { type HostId, KNOWN_HOSTS } from "../../src/agents/hosts/known-hosts.ts";
import "./harnesses.css";
import { FileCog, SearchX } from "lucide-react";
import { useState } from "react";
import { withInvisiblesSpelt } from "../../src/lib/text.ts";
import { useSession } from "../api/session.ts";
import { useTool, useWrite } from "../api/tools.ts";
import { VerdictActions } from "../inbox/verdict.tsx";
import { Badge } from "../ui/badge.tsx";
import { hubCommand } from "../ui/command-line.ts";
import { CopyBlock } from "../ui/copy.tsx";
import { EndOfList, Row } from "../ui/list.tsx";
import { Page, type PageProps, Properties, Section } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";
import { sentenceCase } from "../ui/words.ts";
import { ON_HARNESSES, STATUS_TONES } from "./kinds.ts";

const PAGE_SIZE = 20;

export function ReviewList({ offset = 0 }: { offset?: number }) {
  const listed = useTool("list_harness_config_reviews", { limit: PAGE_SIZE, offset }, ON_HARNESSES);
  const [wantsMore, setWantsMore] = useState(false);
  const command = (
    <CopyBlock label="the command" text={hubCommand("create-harness-config-review claude ~/.claude/settings.json")} />
  );
  return (
    <Loaded query={listed}>
      {({ reviews, has_more: hasMore }) => (
        <>
          {reviews.map(({ id, file_name, source_tool, author, status, created_at }) => (
            <Row key={id} href={`/harnesses/reviews/${id}`}>
              <FileCog data-tone="grey" />
              <span className="grow harness-name">
                <span className="truncate">{file_name}</span>
                <span className="truncate muted">
                  {KNOWN_HOSTS[source_tool as HostId].title}, from {author}
                </span>
              </span>
              <Badge tone={STATUS_TONES[status]}>{sentenceCase(status)}</Badge>
              <span className="date-column wide-only">
                <Time value={created_at} />
              </span>
            </Row>
          ))}
          {hasMore &&
            (wantsMore ? <ReviewList offset={offset + PAGE_SIZE} /> : <EndOfList onReach={() => setWantsMore(true)} />)}
          {offset + reviews.length === 0 && (
            <Empty icon={FileCog} title="No configs to review" action={command}>
              Ask the team to look over an agent's settings. Secrets are taken out before the file leaves your machine.
            </Empty>
          )}
        </>
      )}
    </Loaded>
  );
}

export function ReviewDetail({ id, parent }: { id: string } & Pick<PageProps, "parent">) {
  const { can } = useSession();
  const write = useWrite();
  const query = useTool("list_harness_config_reviews", { id }, ON_HARNESSES);
  const close = (status: "approved" | "rejected", reason?: string) =>
    write("close_harness_config_review", { id, status, reason }).then(({ assessment }) => toast(assessment));
  const shown = query.data?.reviews[0];
  const verdict = shown?.status === "pending" && !shown.awaits_admin && can("close_harness_config_review") && (
    <VerdictActions
      title="Reject this config"
      hint="Its author is shown it."
      approve={() => close("approved")}
      reject={(reason) => close("rejected", reason)}
    />
  );
  return (
    <Page title="Config review" parent={parent} actions={verdict}>
      <Loaded query={query}>
        {({ reviews: [review] }) => {
          if (!review)
            return (
              <Empty icon={SearchX} title="Not found">
                This project has no such review.
              </Empty>
            );
          const { status, redacted_config: config, redaction_report: report } = review;
          return (
            <div className="with-aside">
              <article className="reading">
                <div className="stack">
                  <h2 className="title lines">{review.file_name}</h2>
                  {review.reason && <Notice>{`${review.reviewer}: ${review.reason}`}</Notice>}
                  <pre className="card harness-source">
                    {withInvisiblesSpelt(typeof config === "string" ? config : JSON.stringify(config, null, 2))}
                  </pre>
                </div>
              </article>
              <aside aria-label="About this review">
                <Properties
                  of={{
                    Status: <Badge tone={STATUS_TONES[status]}>{sentenceCase(status)}</Badge>,
                    Host: KNOWN_HOSTS[review.source_tool as HostId].title,
                    Author: review.author,
                    Sent: <Time value={review.created_at} />,
                    "Reviewed by": review.reviewer,
                  }}
                />
                {report.length > 0 && (
                  <Section title="Redacted">
                    {report.map(({ path, category }, place) => (
                      <p key={path + String(place)} className="lines">
                        <span className="harness-path">{path && `${path}\n`}</span>
                        <span className="muted">{sentenceCase(category)}</span>
                      </p>
                    ))}
                  </Section>
                )}
              </aside>
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}
