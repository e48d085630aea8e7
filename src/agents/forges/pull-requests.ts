import { quoteLine } from "../../core/tools/quote.ts";
import { Refusal } from "../../lib/errors.ts";
import type { Comment, Draft, Forge, PullRequest } from "./forge.ts";

const [START, END] = ["<!-- precedent:report -->", "<!-- /precedent:report -->"];
const CHECK_MARK = "<!-- precedent:check-diff -->";

// Each of these looks before it writes, so it can be repeated after a reply was lost.

/** Opens a draft, or replaces our part of the open one's description. What people wrote around that stays. */
export async function publishDraft(forge: Forge, draft: Draft, replaces: boolean): Promise<PullRequest> {
  const ours = `${START}\n\n${draft.body}\n\n${END}`;
  const open = await forge.findOpen(draft.branch);
  if (!open) return forge.openDraft({ ...draft, body: ours });
  const [start, end] = [open.body.indexOf(START), open.body.lastIndexOf(END)];
  const body =
    start >= 0 && end > start
      ? open.body.slice(0, start) + ours + open.body.slice(end + END.length)
      : `${open.body}\n\n${ours}`.trimStart();
  if (replaces && body !== open.body) await forge.setBody(open.number, body);
  return open;
}

/** Keeps one comment of ours on a pull request. */
export async function setComment(
  forge: Forge,
  number: number,
  text: string,
): Promise<"added" | "updated" | "unchanged"> {
  const body = `${CHECK_MARK}\n\n${text.trim()}`;
  const earlier = (await forge.ownComments(number)).find((one) => one.body.startsWith(CHECK_MARK));
  if (earlier?.body === body) return "unchanged";
  await forge.writeComment(number, body, earlier?.id);
  return earlier ? "updated" : "added";
}

/** What people who can write to the repository have said, oldest first. */
export async function reviewOf(forge: Forge, number: number): Promise<Comment[]> {
  const writers = new Map<number, boolean>();
  const review: Comment[] = [];
  for (const comment of await forge.comments(number)) {
    const { author, body } = comment;
    if (!author || !body.trim() || body.startsWith(CHECK_MARK)) continue;
    if (!writers.has(author.id)) writers.set(author.id, await forge.isWriter(author));
    if (writers.get(author.id)) review.push(comment);
  }
  return review.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

/** Fails unless the login can read the repository, and `isIn` will know its pull requests. */
export async function checkRepository(forge: Forge): Promise<void> {
  const [{ origin, path }, current] = [forge.repository, await forge.currentPath()];
  if (current.toLowerCase() === path.toLowerCase()) return;
  throw new Refusal("no_forge", `${origin}/${path} has moved to ${quoteLine(current, 200)}.`, {
    guidance: "Point the clone's remote there with `git remote set-url`.",
  });
}

/** Whether a pull request's address lies in the forge's repository. */
export function isIn({ repository }: Forge, url: string): boolean {
  const inside = url.toLowerCase().replace(`${repository.origin}/${repository.path}/`.toLowerCase(), "");
  return /^(?:pull|-\/merge_requests)\/\d+$/.test(inside);
}
