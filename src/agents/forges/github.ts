import { messageOf, Refusal } from "../../lib/errors.ts";
import { ForgeApi, unlessStatus } from "./api.ts";
import type { Account, Comment, Forge, ForgeRepository, PullRequest } from "./forge.ts";

const NO_DRAFTS = /answered 422 .*draft pull requests are not supported/i;

type User = { id: number; login: string; type: string } | null;

interface Post {
  html_url: string;
  number: number;
  title: string;
  body: string | null;
  user: User;
  state: "open" | "closed";
}

interface Pull extends Post {
  head: { ref: string };
  merged_at: string | null;
  merged_by?: User;
}

/** A comment below the pull request, one on a line, or a review. */
interface Remark extends Pick<Post, "body" | "user"> {
  id: number;
  created_at?: string;
  submitted_at?: string;
  state?: string;
  path?: string;
  line?: number | null;
}

export function github(repository: ForgeRepository): Forge {
  const { host } = new URL(repository.origin);
  const api = new ForgeApi({ name: "gh", host, env: { GH_HOST: host, GH_NO_UPDATE_NOTIFIER: "1" } });
  const repo = `repos/${repository.path}`;
  const headOf = (branch: string): string => `${(repository.fork ?? repository.path).split("/")[0]}:${branch}`;
  const remarksAt = async (path: string): Promise<Comment[]> =>
    (await api.list<Remark>(`${repo}/${path}`))
      .filter(({ state }) => state !== "PENDING" && state !== "DISMISSED")
      .map(commentOf);
  return {
    repository,
    currentPath: async () => (await api.get<{ full_name: string }>(repo)).full_name,
    async issue(number) {
      const issue = await api.get<Post & { pull_request?: object }>(`${repo}/issues/${number}`);
      if (issue.pull_request) throw new Refusal("not_an_issue", `${issue.html_url} is a pull request, not an issue.`);
      return { url: issue.html_url, title: issue.title, body: issue.body ?? "", author: issue.user?.login };
    },
    pullRequest: async (number) => pullRequestOf(await api.get(`${repo}/pulls/${number}`)),
    findOpen: async (branch) =>
      (await api.list<Pull>(`${repo}/pulls`, { state: "open", head: headOf(branch) })).map(pullRequestOf)[0],
    async openDraft({ branch, ...fields }) {
      const open = (how: object): Promise<Pull> =>
        api.write("POST", `${repo}/pulls`, { ...fields, head: headOf(branch), head_repo: repository.fork, ...how });
      // Not every plan has drafts for private repositories, and nothing but this refusal tells.
      const pull = await open({ draft: true }).catch((error: unknown) =>
        NO_DRAFTS.test(messageOf(error)) ? open({ title: `Draft: ${fields.title}` }) : Promise.reject(error),
      );
      return pullRequestOf(pull);
    },
    setBody: (number, body) => api.write("PATCH", `${repo}/pulls/${number}`, { body }),
    comments: async (number) => [
      ...(await remarksAt(`issues/${number}/comments`)),
      ...(await remarksAt(`pulls/${number}/reviews`)),
      ...(await remarksAt(`pulls/${number}/comments`)),
    ],
    async ownComments(number) {
      // The token of a workflow or an app may not ask who it is, and writes as a bot.
      const me = await unlessStatus(403, api.get<User>("user"));
      const all = await remarksAt(`issues/${number}/comments`);
      return all.filter(({ author }) => (me ? author?.id === me.id : author?.isBot));
    },
    writeComment: (number, body, id) =>
      id === undefined
        ? api.write("POST", `${repo}/issues/${number}/comments`, { body })
        : api.write("PATCH", `${repo}/issues/comments/${id}`, { body }),
    // A comment's `author_association` would not do: an organization's member may only be able to read.
    async isWriter({ login, isBot }) {
      if (isBot) return false;
      const path = `${repo}/collaborators/${encodeURIComponent(login)}/permission`;
      const { permission } = (await unlessStatus(404, api.get<{ permission: string }>(path))) ?? {};
      return permission === "admin" || permission === "write";
    },
  };
}

function accountOf(user: User | undefined): Account | undefined {
  return user ? { id: user.id, login: user.login, isBot: user.type === "Bot" } : undefined;
}

function pullRequestOf({ html_url: url, number, state, head, body, merged_at, merged_by }: Pull): PullRequest {
  const endedBy = accountOf(merged_by);
  return { url, number, state: merged_at ? "merged" : state, branch: head.ref, body: body ?? "", endedBy };
}

function commentOf({ id, user, body, created_at, submitted_at, path, line }: Remark): Comment {
  const time = submitted_at ?? created_at ?? "";
  return { id, author: accountOf(user), body: body ?? "", time, path, line: line ?? undefined };
}
