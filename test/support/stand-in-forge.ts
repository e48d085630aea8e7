import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createPlainServer } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./scratch.ts";

export const FORGE_TOKEN = "made-up-forge-login";
/** Smaller than what is asked for, so that a few entries make several pages. */
const PAGE_SIZE = 2;
/** `level` is GitLab's access level. The token is the operator's. */
const USERS = [
  { id: 1, name: "operator", level: 40 },
  { id: 2, name: "maintainer", level: 30 },
  { id: 3, name: "reader", level: 20 },
  { id: 4, name: "stranger", level: 0 },
  { id: 5, name: "robot", level: 30, bot: true },
];
const userNamed = (name) => USERS.find((user) => user.name === name);
/** On GitLab, of the repository and its forks, by owner. */
const PROJECT_IDS = { acme: 42, operator: 43, stranger: 44 };
const NOT_FOUND = [404, { message: "Not Found" }];

/** A program that `.ci/run` installed. */
export function forgeTool(name) {
  const folder = process.env.PRECEDENT_TEST_FORGE_TOOLS;
  if (!folder) throw new Error(`Set PRECEDENT_TEST_FORGE_TOOLS to a folder with ${name}, as .ci/run does.`);
  return join(folder, name);
}

/**
 * Stands in for the REST API of GitHub Enterprise Server or of GitLab, with the one repository acme/app. Unlike them it
 * would open a second pull request from a branch, so that a test can tell whether one was asked for.
 */
export async function standInForge(kind, scheme = "https") {
  const folder = scratchFolder();
  const [key, cert] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=forge";
  const names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert];
  execFileSync("openssl", [...request.split(" "), ...names], { stdio: "ignore" });
  const server =
    scheme === "http" ? createPlainServer() : createServer({ key: readFileSync(key), cert: readFileSync(cert) });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const faults = [];
  let limitedUntil = 0;

  const forge = {
    url: `${scheme}://${host}/acme/app`,
    program: kind === "github" ? "gh" : "glab",
    env: {
      SSL_CERT_FILE: cert,
      DO_NOT_TRACK: "1",
      ...(kind === "github"
        ? { GH_HOST: host, GH_ENTERPRISE_TOKEN: FORGE_TOKEN, GH_TELEMETRY: "false" }
        : { GITLAB_HOST: host, GITLAB_TOKEN: FORGE_TOKEN, GLAB_SEND_TELEMETRY: "false" }),
    },
    /** Whose the token is. */
    me: "operator",
    /** It answers at acme/app all the same, as after a rename. */
    path: "acme/app",
    hasDrafts: true,
    issues: [],
    pulls: [],
    comments: [],
    /** Requests that came while a limit held. */
    impatient: 0,
    /** Faults that no request has met yet. */
    faults,
    /** The next request that matches is carried out, and gets no reply. */
    loseReply: (pattern) => faults.push({ pattern }),
    limit: (pattern, seconds) => faults.push({ pattern, seconds }),
    addPull(fields) {
      const pull = { number: forge.pulls.length + 7, state: "open", body: "", ...fields };
      forge.pulls.push(pull);
      return pull;
    },
    /** `fields` may have a `path` and `line`, a `review` state, or `hidden` for one that is unsent or internal. */
    comment(number, by, body, fields = {}) {
      const id = forge.comments.length + 1;
      const comment = { id, number, by, body, time: new Date(1.8e12 + id * 60_000).toISOString(), ...fields };
      forge.comments.push(comment);
      return comment;
    },
  };
  const routes = Object.entries((kind === "github" ? githubRoutes : gitlabRoutes)(forge));

  server.on("request", async (incoming, outgoing) => {
    const url = new URL(incoming.url, forge.url);
    const line = `${incoming.method} ${url.pathname.replace(kind === "github" ? "/api/v3" : "/api/v4", "")}`;
    const sent = await text(incoming);
    const reply = (status, body, headers = {}) =>
      outgoing.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
    const { authorization, "private-token": token = authorization?.split(" ")[1] } = incoming.headers;
    if (token !== FORGE_TOKEN) return reply(401, { message: "Bad credentials" });
    if (sent && !incoming.headers["content-type"]?.startsWith("application/json")) return reply(415, {});

    const fault = faults[0]?.pattern.test(line) ? faults.shift() : undefined;
    if (Date.now() < limitedUntil) forge.impatient++;
    if (fault?.seconds) limitedUntil = (Math.floor(Date.now() / 1000) + fault.seconds) * 1000;
    if (fault?.seconds || Date.now() < limitedUntil) {
      const spent = { "x-ratelimit-remaining": 0, "x-ratelimit-reset": limitedUntil / 1000 };
      return kind === "github"
        ? reply(403, { message: "API rate limit exceeded" }, spent)
        : reply(429, "Retry later", { "retry-after": Math.max(1, Math.ceil((limitedUntil - Date.now()) / 1000)) });
    }

    const [pattern, answer] = routes.find(([one]) => new RegExp(`^${one}$`).test(line)) ?? [];
    const given = { ...Object.fromEntries(url.searchParams), ...(sent && JSON.parse(sent)) };
    const [status, body] = answer?.(given, ...new RegExp(`^${pattern}$`).exec(line).slice(1)) ?? NOT_FOUND;
    if (fault) return incoming.socket.destroy();
    if (!Array.isArray(body)) return reply(status, body);
    const page = Number(given.page ?? 1);
    url.searchParams.set("page", page + 1);
    const link = body.length > page * PAGE_SIZE && { link: `<${url}>; rel="next"` };
    reply(status, body.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), { ...link });
  });
  return forge;
}

const found = (item, show) => item && [200, show(item)];
const numbered = (items, number) => items.find((item) => item.number === Number(number));
const edited = (item, fields) => item && Object.assign(item, fields);

function githubRoutes(forge) {
  const repo = "/repos/acme/app";
  const user = (name) =>
    name ? { id: userNamed(name).id, login: name, type: userNamed(name).bot ? "Bot" : "User" } : null;
  const listedPull = ({ number, state, branch, title, body, draft }) => ({
    ...{ number, title, draft, body: body || null, head: { ref: branch }, html_url: `${forge.url}/pull/${number}` },
    state: state === "open" ? "open" : "closed",
    merged_at: state === "merged" ? "2027-01-15T08:00:00Z" : null,
  });
  const pull = (one) => ({ ...listedPull(one), merged_by: user(one.state === "merged" && one.by) });
  const comment = ({ id, by, body, time, path, line, review, hidden }) => ({
    ...{ id, body, path, line, user: user(by), author_association: by === "stranger" ? "NONE" : "MEMBER" },
    ...(hidden ? { state: "PENDING" } : review ? { state: review, submitted_at: time } : { created_at: time }),
  });
  const placeOf = ({ path, review, hidden }) => (review || hidden ? "reviews" : path ? "lines" : "below");
  const comments = (place) => (_, number) => [
    200,
    forge.comments.filter((one) => one.number === Number(number) && placeOf(one) === place).map(comment),
  ];
  return {
    "GET /user": () =>
      userNamed(forge.me).bot ? [403, { message: "Resource not accessible by integration" }] : [200, user(forge.me)],
    [`GET ${repo}`]: () => [200, { full_name: forge.path }],
    [`GET ${repo}/issues/(\\d+)`]: (_, number) =>
      found(numbered(forge.issues, number), ({ by, ...rest }) => ({
        ...rest,
        user: user(by),
        html_url: `${forge.url}/issues/${number}`,
      })),
    [`GET ${repo}/pulls`]: ({ state, head }) => [
      200,
      forge.pulls
        .filter((one) => one.state === state && `${one.fork ?? "acme"}:${one.branch}` === head)
        .map(listedPull),
    ],
    [`POST ${repo}/pulls`]({ head, ...fields }) {
      if (fields.draft && !forge.hasDrafts)
        return [422, { message: "Draft pull requests are not supported in this repository." }];
      const [owner, branch] = head.split(":");
      return [201, pull(forge.addPull({ ...fields, branch, fork: owner === "acme" ? undefined : owner }))];
    },
    [`GET ${repo}/pulls/(\\d+)`]: (_, number) => found(numbered(forge.pulls, number), pull),
    [`PATCH ${repo}/pulls/(\\d+)`]: (fields, number) => found(edited(numbered(forge.pulls, number), fields), pull),
    [`GET ${repo}/issues/(\\d+)/comments`]: comments("below"),
    [`GET ${repo}/pulls/(\\d+)/comments`]: comments("lines"),
    [`GET ${repo}/pulls/(\\d+)/reviews`]: comments("reviews"),
    [`POST ${repo}/issues/(\\d+)/comments`]: ({ body }, number) => [
      201,
      comment(forge.comment(Number(number), forge.me, body)),
    ],
    [`PATCH ${repo}/issues/comments/(\\d+)`]: ({ body }, id) =>
      found(edited(forge.comments[id - 1], { body }), comment),
    [`GET ${repo}/collaborators/([^/]+)/permission`]: (_, name) =>
      found(userNamed(name), ({ level }) => ({
        permission: { 40: "admin", 30: "write", 20: "read", 0: "none" }[level],
      })),
  };
}

function gitlabRoutes(forge) {
  const project = "/projects/acme%2Fapp";
  const requests = `${project}/merge_requests`;
  const user = (name) => (name ? { id: userNamed(name).id, username: name } : null);
  const request = ({ number, state, branch, title, body, by, fork }) => ({
    ...{ iid: number, title, description: body, source_branch: branch, source_project_id: PROJECT_IDS[fork ?? "acme"] },
    web_url: `${forge.url}/-/merge_requests/${number}`,
    state: state === "open" ? "opened" : state,
    merge_user: user(state === "merged" && by),
    closed_by: user(state === "closed" && by),
  });
  const note = ({ id, by, body, time, path, line, hidden }) => ({
    ...{ id, body, author: user(by), created_at: time, system: false, internal: Boolean(hidden) },
    position: path && { new_path: path, new_line: line },
  });
  return {
    "GET /user": () => [200, user(forge.me)],
    "GET /users/(\\d+)": (_, id) => found(USERS[id - 1], ({ name, bot = false }) => ({ ...user(name), bot })),
    [`GET ${project}`]: () => [200, { id: PROJECT_IDS.acme, path_with_namespace: forge.path }],
    [`GET ${project}/issues/(\\d+)`]: (_, iid) =>
      found(numbered(forge.issues, iid), ({ title, body, by }) => ({
        title,
        description: body,
        author: user(by),
        web_url: `${forge.url}/-/issues/${iid}`,
      })),
    [`GET ${requests}`]: ({ state, source_branch }) => [
      200,
      forge.pulls.map(request).filter((one) => one.state === state && one.source_branch === source_branch),
    ],
    "GET /projects/operator%2Fapp": () => [200, { id: PROJECT_IDS.operator }],
    "POST /projects/(\\w+)%2Fapp/merge_requests"(given, owner) {
      const { source_branch: branch, target_branch: base, title, description: body } = given;
      if ((given.target_project_id ?? PROJECT_IDS[owner]) !== PROJECT_IDS.acme) return NOT_FOUND;
      const [fork, draft] = [owner === "acme" ? undefined : owner, title.startsWith("Draft: ")];
      return [201, request(forge.addPull({ branch, base, body, fork, draft, title: title.replace("Draft: ", "") }))];
    },
    [`GET ${requests}/(\\d+)`]: (_, iid) => found(numbered(forge.pulls, iid), request),
    [`PUT ${requests}/(\\d+)`]: ({ description: body }, iid) =>
      found(edited(numbered(forge.pulls, iid), { body }), request),
    [`GET ${requests}/(\\d+)/notes`]: (_, iid) => [
      200,
      forge.comments.filter(({ number }) => number === Number(iid)).map(note),
    ],
    [`POST ${requests}/(\\d+)/notes`]: ({ body }, iid) => [201, note(forge.comment(Number(iid), forge.me, body))],
    [`PUT ${requests}/\\d+/notes/(\\d+)`]: ({ body }, id) => found(edited(forge.comments[id - 1], { body }), note),
    [`GET ${project}/members/all/(\\d+)`]: (_, id) =>
      USERS[id - 1].level ? [200, { access_level: USERS[id - 1].level }] : NOT_FOUND,
  };
}

/** Makes a machine's `origin` the stand-in's repository, with the real `gh` or `glab` signed in to that alone. */
export function useForge(machine, forge) {
  machine.install(forge.program, [forgeTool(forge.program)]);
  Object.assign(machine.env, forge.env);
  machine.git(["remote", "set-url", "origin", `${forge.url}.git`]);
  machine.git(["config", `url.${machine.remote.path}.insteadOf`, `${forge.url}.git`]);
}
