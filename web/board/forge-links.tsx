import { GitPullRequest } from "lucide-react";
import type { TaskView } from "../../src/hub/board/view.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { sentenceCase } from "../ui/words.ts";

type Shown = NonNullable<TaskView["pull_request"]>;

const TONES: Record<Shown["state"], Tone> = { open: "green", merged: "purple", closed: "grey" };

/** To an issue or a pull request. The hub takes only HTTP addresses for them. */
export function ForgeLink({ url, number }: { url: string; number?: string | number }) {
  return (
    <a className="link truncate" href={url} title={url} target="_blank" rel="noreferrer">
      {number === undefined ? url.replace(/^\w+:\/\//, "") : `#${number}`}
    </a>
  );
}

export function PullRequest(pull: Shown) {
  return (
    <span className="inline">
      <ForgeLink {...pull} /> <PullRequestState {...pull} />
    </span>
  );
}

export function PullRequestState({ number, state, ended_by: by }: Shown) {
  return (
    <Badge tone={TONES[state]} title={`Pull request #${number}${by ? `, ${state} by ${by}` : ""}`}>
      <GitPullRequest /> {sentenceCase(state)}
    </Badge>
  );
}
