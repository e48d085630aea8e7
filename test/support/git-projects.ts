import { join } from "node:path";
import { bareRemote } from "./agents.ts";
import { startHub } from "./hub.ts";
import { signedIn } from "./replicas.ts";
import { writeFile } from "./sandbox.ts";

export const adr = (number, title, status = "Accepted") =>
  `# ${number}. ${title}\n\nDate: 2024-03-0${number}\n\n## Status\n\n${status}\n\n## Context\n\nWe had to choose.\n\n## Decision\n\n${title}, for the sake of the night shift.\n\n## Consequences\n\nLess to run.\n`;

/**
 * The project `app`, whose decisions are in git as our files (`record`) or as ADRs (`log`), linked to a hub by ana.
 * Its first decision rules out Kafka.
 */
export async function projectInGit(form) {
  const [hub, remote] = [await startHub(), bareRemote()];
  /** A member's machine with a clone. `depth` makes it shallow, as in CI. */
  const cloneFor = (member, depth) => {
    const box = signedIn(hub.url, member);
    box.git(["remote", "add", "origin", `file://${remote.path}`]);
    box.git(["pull", "-q", ...(depth ? [`--depth=${depth}`] : []), "origin", "main"]);
    const commit = () => {
      box.git(["add", "-A"]);
      box.git(["commit", "-qm", "Work", "--allow-empty"]);
    };
    const push = (...flags) => box.git(["push", "-q", ...flags, "origin", "HEAD"]);
    const decide = (title, ...args) => {
      box.run(["propose-decision", `${title}, for the sake of the night shift.`, "--title", title, ...args]);
      commit();
    };
    return { ...box, commit, push, decide };
  };
  const member = await hub.member("ana");
  const ana = cloneFor(member);
  ana.run(["init", "app", ...(form === "record" ? ["--in-repo"] : [])]);
  if (form === "record") ana.decide("Queue jobs in PostgreSQL");
  else {
    writeFile(join(ana.repo, "docs/adr/0001-queue-jobs-in-postgresql.md"), adr(1, "Queue jobs in PostgreSQL"));
    ana.run(["follow", "docs/adr"]);
  }
  ana.run(["annotate-decision", "1", "--rule", "Queue jobs in a table.", "--avoid", "kafkajs"]);
  ana.commit();
  ana.push();
  const linked = ana.run(["link"]);
  ana.commit();
  ana.push();
  const call = (name, input = {}) => member.call(name, { project: "app", ...input });
  return {
    ...{ hub, remote, ana, member, linked, cloneFor, call },
    join: (name, options) => hub.member(name, { projects: ["app"], ...options }),
    titles: async () => (await call("list_decisions")).decisions.map(({ title }) => title).sort(),
  };
}
