import { useSession } from "../api/session.ts";
import { draftsNamed } from "../ui/drafts.ts";

// Several members may use one browser.
const commentsOf = (member: string): string => `comment ${member} `;

/** The name under which `useDraft` keeps the reader's comment on a task. */
export function useCommentDraftName(task: string): string {
  const { me, project } = useSession();
  return `${commentsOf(me.id)}${project.id} ${task}`;
}

export function unsentCommentsOf(member: string): { draft: string; task: string }[] {
  return draftsNamed(commentsOf(member)).map((draft) => ({ draft, task: draft.slice(draft.lastIndexOf(" ") + 1) }));
}
