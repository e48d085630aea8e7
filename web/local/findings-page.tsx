import { GitCommitHorizontal, Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { plural } from "../../src/lib/text.ts";
import { labelOf } from "../../src/record/decisions/decision.ts";
import type { Finding } from "../../src/record/discovery/finding.ts";
import { report, useTool, useWrite } from "../api/tools.ts";
import { Button } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Checkbox, Field, Textarea } from "../ui/form.tsx";
import { LongList, Row } from "../ui/list.tsx";
import { Page, useParameter } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { toast } from "../ui/toast.tsx";
import { FindingText, factOf } from "./finding.tsx";

export default function FindingsPage() {
  const write = useWrite();
  const [all, setAll] = useParameter("all");
  const [explained, setExplained] = useState<Finding>();
  const query = useTool("discover", { all: all !== "" }, { changesWith: ["record.", "git."], keepPrevious: true });
  const record = ({ id }: Finding, reason?: string) =>
    write("record_finding", { finding: id, reason }).then(({ status, title }) =>
      toast(`${status === "proposed" ? "Proposed, and waiting in the inbox" : "Recorded"}: ${title}`),
    );
  const dismiss = ({ id }: Finding) =>
    report(write("dismiss_finding", { finding: id }), "Dismissed. Activity can undo it.");
  // The second half of a double click could land on the next finding's button.
  const actionsOn = (finding: Finding) => (
    <div className="inline wrap">
      <Button icon={Plus} onClick={({ detail }) => detail < 2 && report(record(finding))}>
        Make it a decision
      </Button>
      <Button variant="quiet" onClick={() => setExplained(finding)}>
        With a reason…
      </Button>
      <Button variant="quiet" onClick={({ detail }) => detail < 2 && dismiss(finding)}>
        Dismiss
      </Button>
    </div>
  );
  return (
    <Page
      title="Findings"
      toolbar={
        <Checkbox
          label="Also what left without a word"
          checked={all !== ""}
          onChange={({ target }) => setAll(target.checked ? "1" : "")}
        />
      }
    >
      <Loaded query={query}>
        {({ findings, commits_read: commits, incomplete }) => (
          <div className="reading">
            {incomplete && <Notice tone="amber">This clone is {incomplete}, and a full one may show more.</Notice>}
            {findings.length === 0 ? (
              <Empty icon={GitCommitHorizontal} title="No findings">
                {plural(commits, "commit")} read. Removed packages, reverts and rolled-back versions would appear here.
              </Empty>
            ) : (
              <>
                <p className="muted">
                  What was tried and given up, from {plural(commits, "commit")}. An agent that repeats one is told so.
                  Once it is a decision, the guard can stop it.
                </p>
                <div className="card">
                  <LongList items={findings}>
                    {(finding) => (
                      <Row key={finding.id} isTall>
                        <FindingText finding={finding}>
                          {finding.decision === undefined ? (
                            actionsOn(finding)
                          ) : (
                            <p>
                              <Link className="link" href={`/decisions/${finding.decision}`}>
                                Recorded in {labelOf(finding.decision)}
                              </Link>
                            </p>
                          )}
                        </FindingText>
                      </Row>
                    )}
                  </LongList>
                </div>
              </>
            )}
          </div>
        )}
      </Loaded>
      {explained && (
        <FormDialog
          title={factOf(explained)}
          submit="Record decision"
          onSubmit={({ text }) => record(explained, text("reason"))}
          onClose={() => setExplained(undefined)}
        >
          <Field label="Reason" hint="It takes the place of the commit's words, which are quoted below it.">
            <Textarea name="reason" required maxLength={5000} />
          </Field>
        </FormDialog>
      )}
    </Page>
  );
}
