import { GitBranch, TriangleAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import type { EntryView } from "../../src/hub/board/comments.ts";
import type { RunView } from "../../src/hub/board/runs.ts";
import { numberIn } from "../../src/record/decisions/decision.ts";
import { slotOfDraft } from "../api/retry-keys.ts";
import { useSession } from "../api/session.ts";
import { useTool, writeToHub } from "../api/tools.ts";
import { isSaved } from "../api/writes.ts";
import { Avatar, Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { CopyBlock } from "../ui/copy.tsx";
import { useDraft } from "../ui/drafts.ts";
import { Textarea } from "../ui/form.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { Section } from "../ui/page.tsx";
import { Failure, Loaded } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase } from "../ui/words.ts";
import { dollars, duration, roughly } from "./amounts.ts";
import { useCommentDraftName } from "./comment-drafts.ts";
import type { Detail } from "./task-detail.tsx";

const OUTCOME_TONES: Record<RunView["outcome"], Tone> = {
  running: "green",
  completed: "green",
  failed: "red",
  timeout: "amber",
  over_budget: "amber",
  lost: "amber",
  cancelled: "grey",
};

/** Comments, runs and changes, in the order they happened. */
export function Timeline({ task, comments, activity, runs }: Detail) {
  const items = [
    ...activity.map((entry) => ({ time: entry.created_at, node: <Change key={entry.id} {...entry} /> })),
    ...runs.map((run) => ({ time: run.started_at, node: <Run key={run.id} {...run} /> })),
    ...comments.map((entry) => ({ time: entry.created_at, node: <Comment key={entry.id} {...entry} /> })),
  ].sort((a, b) => a.time.localeCompare(b.time));
  return (
    <Section title="Activity">
      {task.comment_count > comments.length && <EarlierComments id={task.id} skip={comments.length} />}
      {items.map(({ node }) => node)}
      {useSession().can("add_task_comment") ? (
        <CommentForm key={task.id} id={task.id} last={comments.at(-1)} />
      ) : (
        <UnsentComment id={task.id} />
      )}
    </Section>
  );
}

function EarlierComments({ id, skip }: { id: string; skip: number }) {
  const [isOpen, setOpen] = useState(false);
  const query = useTool("get_task", { task_id: id, skip_comments: skip }, { enabled: isOpen, keepPrevious: true });
  if (!isOpen) return <Button onClick={() => setOpen(true)}>Show earlier comments</Button>;
  return (
    <Loaded query={query}>
      {({ task, comments }) => (
        <>
          {task.comment_count > skip + comments.length && <EarlierComments id={id} skip={skip + comments.length} />}
          {comments.map((comment) => (
            <Comment key={comment.id} {...comment} />
          ))}
        </>
      )}
    </Loaded>
  );
}

function Change({ author, body, created_at: time }: EntryView) {
  return (
    <p className="change muted small">
      <strong>{author ?? "The hub"}</strong> {body} · <Time value={time} />
    </p>
  );
}

function Comment({ author, author_kind: kind, body, created_at: time }: EntryView) {
  return (
    <div className="entry">
      <p className="inline">
        <Avatar name={author ?? ""} isAgent={kind === "agent"} />
        <strong className="truncate">{author}</strong>
        <Time value={time} />
      </p>
      <Markdown>{body}</Markdown>
    </div>
  );
}

function Run(run: RunView) {
  const { agent, outcome, summary, branch, diff_url: diff, decisions = [], findings = [] } = run;
  const tokens = run.tokens_in + run.tokens_out;
  const facts = [
    run.duration_ms > 0 && duration(run.duration_ms),
    tokens > 0 && `${roughly(tokens)} tokens`,
    run.cost_usd > 0 && dollars(run.cost_usd),
    run.model ?? run.host,
  ];
  return (
    <div className="entry run">
      <p className="inline wrap">
        <Avatar name={agent} isAgent />
        <strong className="truncate">Run by {agent}</strong>
        <span className="grow">
          <Time value={run.started_at} />
        </span>
        {outcome === "completed" && !run.productive ? (
          <Badge tone="amber">No progress</Badge>
        ) : (
          <Badge tone={OUTCOME_TONES[outcome]}>{sentenceCase(outcome)}</Badge>
        )}
      </p>
      {summary && <Markdown>{summary}</Markdown>}
      {findings.map(({ message, decision, path, line }, place) => (
        <p key={String(place)} className="reason">
          <TriangleAlert data-tone="amber" role="img" aria-label="Finding" />
          <span className="grow">
            {decision && <DecisionLink id={decision} />} {message}{" "}
            {path && <code className="muted">{line ? `${path}:${line}` : path}</code>}
          </span>
        </p>
      ))}
      <p className="run-facts muted small">
        <span>{facts.filter(Boolean).join(" · ")}</span>
        {decisions.length > 0 && (
          <span className="inline wrap">
            Shown
            {decisions.map((id) => (
              <DecisionLink key={id} id={id} />
            ))}
          </span>
        )}
        {branch && (
          <span className="inline">
            <GitBranch /> <span className="truncate">{branch}</span>
          </span>
        )}
        {diff && (
          <a className="link" href={diff} target="_blank" rel="noreferrer">
            View the diff
          </a>
        )}
      </p>
    </div>
  );
}

function DecisionLink({ id }: { id: string }) {
  return (
    <Link className="link" href={`/decisions/${numberIn(id)}`}>
      {id}
    </Link>
  );
}

/** For a task that was deleted, or a reader who lost the right to comment, while they wrote. */
export function UnsentComment({ id }: { id: string }) {
  const [body] = useDraft(useCommentDraftName(id));
  if (!body.trim()) return null;
  return (
    <div className="padded stack">
      <p className="muted">You cannot send your comment now. It is kept in this browser.</p>
      <CopyBlock label="your comment" text={body} />
    </div>
  );
}

function CommentForm({ id, last }: { id: string; last: EntryView | undefined }) {
  const { me, project } = useSession();
  const draft = useCommentDraftName(id);
  const [body, type] = useDraft(draft);
  const [{ isBusy, error }, setState] = useState<{ isBusy?: boolean; error?: Error }>({});
  // A comment that got no reply, but has appeared above, needs no other try. The one above may also be an older twin.
  useEffect(() => {
    const key = slotOfDraft(draft).earlier;
    if (isBusy || !key || last?.author !== me.name || last.body.trim() !== body.trim()) return;
    let isCurrent = true;
    void isSaved(key).then((hasArrived) => {
      if (!hasArrived || !isCurrent) return;
      type("");
      setState({});
    });
    return () => {
      isCurrent = false;
    };
  });
  const send = async (): Promise<void> => {
    if (isBusy || !body.trim()) return;
    setState({ isBusy: true });
    try {
      await writeToHub("add_task_comment", { project: project.id, task_id: id, body }, { draft });
      type("");
      setState({});
    } catch (failure) {
      setState({ error: failure as Error });
    }
  };
  return (
    <div className="comment-form">
      <Textarea
        aria-label="Comment"
        placeholder="Leave a comment…"
        rows={2}
        value={body}
        readOnly={isBusy}
        onChange={(event) => type(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.metaKey || event.ctrlKey) && send()}
      />
      {error && <Failure error={error} />}
      <Button disabled={isBusy || !body.trim()} onClick={send}>
        Comment
      </Button>
    </div>
  );
}
