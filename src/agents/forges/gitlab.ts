import { ForgeApi, unlessStatus } from "./api.ts";
import type { Account, Comment, Forge, ForgeRepository, PullRequest } from "./forge.ts";

/** The lowest role that can push. */
const DEVELOPER = 30;
const STATES = { opened: "open", locked: "open", merged: "merged", closed: "closed" } as const;

type User = { id: number; username: string } | null;

interface Post {
  web_url: string;
  iid: number;
  title: string;
  description: string | null;
  author: User;
}

interface MergeRequest extends Post {
  state: keyof typeof STATES;
  source_branch: string;
  source_project_id: number;
  merge_user: User;
  closed_by: User;
}

interface Note {
  id: number;
  body: string;
  author: User;
  created_at: string;
  system: boolean;
  internal?: boolean;
  resolved?: boolean;
  position?: { new_path: string; new_line: number | null };
}

export function gitlab(repository: ForgeRepository): Forge {
  const { host } = new URL(repository.origin);
  const env = { GITLAB_HOST: repository.origin, GLAB_CHECK_UPDATE: "false", ...protocolFor(repository.origin) };
  const api = new ForgeApi({ name: "glab", host, env });
  const projectAt = (path: string): string => `projects/${encodeURIComponent(path)}`;
  const [project, source] = [projectAt(repository.path), projectAt(repository.fork ?? repository.path)];
  const requests = `${project}/merge_requests`;
  const idOf = async (path: string): Promise<number> => (await api.get<{ id: number }>(path)).id;
  const notesOn = (number: number): Promise<Note[]> => api.list(`${requests}/${number}/notes`, { sort: "asc" });
  return {
    repository,
    currentPath: async () => (await api.get<{ path_with_namespace: string }>(project)).path_with_namespace,
    async issue(number) {
      const { web_url: url, title, description, author } = await api.get<Post>(`${project}/issues/${number}`);
      // GitLab is moving issues to a second address, and one issue must have one.
      return {
        url: url.replace("/-/work_items/", "/-/issues/"),
        title,
        body: description ?? "",
        author: author?.username,
      };
    },
    pullRequest: async (number) => pullRequestOf(await api.get(`${requests}/${number}`)),
    async findOpen(branch) {
      const named = await api.list<MergeRequest>(requests, { state: "opened", source_branch: branch });
      const ours = named.length > 0 && (await idOf(source));
      return named.filter(({ source_project_id: id }) => id === ours).map(pullRequestOf)[0];
    },
    async openDraft({ branch, base, title, body }) {
      const fields = { source_branch: branch, target_branch: base, title: `Draft: ${title}`, description: body };
      const target = repository.fork && { target_project_id: await idOf(project) };
      return pullRequestOf(await api.write("POST", `${source}/merge_requests`, { ...fields, ...target }));
    },
    setBody: (number, description) => api.write("PUT", `${requests}/${number}`, { description }),
    // An internal note must not reach a model whose reply everyone can read.
    comments: async (number) =>
      (await notesOn(number))
        .filter(({ system, internal, resolved }) => !system && !internal && !resolved)
        .map(commentOf),
    async ownComments(number) {
      const me = await idOf("user");
      return (await notesOn(number)).filter(({ author, system }) => author?.id === me && !system).map(commentOf);
    },
    writeComment: (number, body, id) =>
      id === undefined
        ? api.write("POST", `${requests}/${number}/notes`, { body })
        : api.write("PUT", `${requests}/${number}/notes/${id}`, { body }),
    async isWriter({ id }) {
      const member = await unlessStatus(404, api.get<{ access_level: number }>(`${project}/members/all/${id}`));
      return (
        member !== undefined &&
        member.access_level >= DEVELOPER &&
        !(await api.get<{ bot?: boolean }>(`users/${id}`)).bot
      );
    },
  };
}

/** `glab` ignores the scheme of its host. A stored login has its own protocol, but a token in a variable has none. */
function protocolFor(origin: string): NodeJS.ProcessEnv {
  const { GITLAB_TOKEN, GITLAB_ACCESS_TOKEN, OAUTH_TOKEN, GITLAB_HOST } = process.env;
  const isPlain = origin.startsWith("http:") && !GITLAB_HOST?.startsWith(origin.replace("http:", "https:"));
  return isPlain && (GITLAB_TOKEN || GITLAB_ACCESS_TOKEN || OAUTH_TOKEN) ? { API_PROTOCOL: "http" } : {};
}

function accountOf(user: User): Account | undefined {
  return user ? { id: user.id, login: user.username } : undefined;
}

function pullRequestOf(request: MergeRequest): PullRequest {
  const { web_url: url, iid: number, state, source_branch: branch, description, merge_user, closed_by } = request;
  const endedBy = accountOf(state === "merged" ? merge_user : closed_by);
  return { url, number, state: STATES[state], branch, body: description ?? "", endedBy };
}

function commentOf({ id, author, body, created_at: time, position }: Note): Comment {
  return { id, author: accountOf(author), body, time, path: position?.new_path, line: position?.new_line ?? undefined };
}
