import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { type FollowedLog, type Pointer, readPointer, writePointer } from "../../core/projects/pointer.ts";
import { EVERY_ITEM } from "../../core/search/collection.ts";
import { noticesOf } from "../../core/tools/reply.ts";
import { hasCode, PrecedentError, Refusal } from "../../lib/errors.ts";
import { oneLine, plural, someOf } from "../../lib/text.ts";
import { updateAgentsFiles } from "../../record/context/agents-file.ts";
import { labelOf } from "../../record/decisions/decision.ts";
import type { DecisionSummary } from "../../record/decisions/decisions.ts";
import { DECISIONS } from "../../record/decisions/kind.ts";
import { carryTriggersOver, copiesOf, differencesOf } from "../../record/importers/switch-to-following.ts";
import { checkFollowable, logPathOf, offsetFor, packageOf, readingsOfLog } from "../../record/logs/follow/choose.ts";
import { LOG_RANGE, ownOffsetBeside } from "../../record/logs/follow/ids.ts";
import { TRIGGERS_FOLDER } from "../../record/logs/follow/sources.ts";
import { countsText } from "../../record/logs/follow/summary.ts";
import { markupOf } from "../../record/logs/log-files.ts";
import type { LocalSession } from "../../record/session/local-session.ts";
import type { CommandResult } from "./command.ts";

const OPERATION = "follow";

interface Following {
  root: string;
  pointer: Pointer;
  logs: FollowedLog[];
  record: string;
}

export async function followingHere(session: LocalSession): Promise<Following> {
  const { project, checkout, following } = await session.locate({});
  const root = checkout?.root ?? session.cwd;
  const pointer = readPointer(root) ?? project;
  if (pointer.id !== project.id) {
    throw new PrecedentError(
      "invalid_pointer",
      `${root} has the pointer of another project than ${oneLine(project.name)}.`,
      {
        guidance: "A log is named in its project's own pointer. Run this where that is.",
      },
    );
  }
  return { root, pointer, logs: following?.logs ?? [], record: project.folder };
}

export async function setFollowed(
  session: LocalSession,
  root: string,
  pointer: Pointer,
  logs: FollowedLog[],
): Promise<void> {
  await writePointer(root, { ...pointer, logs });
  await session
    .inProject(OPERATION, {}, (context) => updateAgentsFiles(context, [root]))
    .catch((error: unknown) => {
      // A clone that has only ever read the logs has no record left.
      if (!hasCode(error, "disconnected_project")) throw error;
    });
}

export async function follow(session: LocalSession, given: string, givenPackage?: string): Promise<CommandResult> {
  const { root, pointer, logs, record } = await followingHere(session);
  const path = logPathOf(root, session.cwd, given);
  const known = logs.find((log) => log.path === path);
  const others = logs.filter((log) => log !== known);
  checkFollowable(root, path, others);
  const readings = await readingsOfLog(root, path);
  const adrs = readings.flatMap((reading) => reading.adrs ?? []);
  const isNew =
    !markupOf(path) && readings.every(({ path: file }) => /readme|index|template/i.test(posix.basename(file)));
  if (adrs.length === 0 && !(isNew && readdirSync(join(root, path)).length <= readings.length + 1)) {
    const broken = readings.find(({ problem }) => problem);
    throw new Refusal("not_a_log", `${path} holds no decisions.`, {
      guidance: broken
        ? `${broken.path}: ${broken.problem}`
        : "Give the folder of the ADRs, or an empty one to start a log.",
    });
  }

  const copies = await session.inProject(OPERATION, {}, (context) => copiesOf(context, root, path, adrs));
  const imported = [...new Set([...(known?.imported ?? []), ...copies.map(({ provenance }) => provenance.import_log)])];
  const hasNumbers = adrs.length === 0 || adrs.some(({ number }) => number !== undefined);
  const offset = known ? (known.offset ?? 0) : offsetFor(others, hasNumbers);
  const about = givenPackage
    ? logPathOf(root, session.cwd, givenPackage)
    : known
      ? known.package
      : packageOf(root, path);
  const log: FollowedLog = {
    path,
    ...(offset > 0 && { offset }),
    ...(about && about !== "." && { package: about }),
    ...(imported.length > 0 && { imported }),
  };
  const followed = known ? logs.map((one) => (one === known ? log : one)) : [...logs, log];
  await setFollowed(session, root, pointer, followed);

  return session.inProject(OPERATION, {}, async (context) => {
    const carried = copies.length > 0 ? await carryTriggersOver(context, copies) : 0;
    const all = (await context.collection(DECISIONS)).find(EVERY_ITEM).reverse();
    const members = all.filter(({ inLog }) => inLog?.log === path);
    const own = all.filter(({ inLog, isSeed }) => !inLog && !isSeed);
    const differences = differencesOf(copies, record);
    const lines = [
      `Following ${path}: ${countsText(members)}.`,
      ...(log.package ? [`Its decisions are about ${log.package}.`] : []),
      ...idLines(members, hasNumbers ? offset : 0),
      ...(copies.length > 0
        ? [
            `The originals take the place of ${plural(copies.length, "imported decision")}; ${carried} had triggers to bring along.`,
          ]
        : []),
      ...differences,
      ...ownLines(own, ownOffsetBeside(followed) !== ownOffsetBeside(logs)),
      ...noticesOf(context),
      `Commit .precedent/config.json${carried > 0 ? ` and ${TRIGGERS_FOLDER}/` : ""}, and every clone follows it.`,
    ];
    const json = {
      log,
      decisions: members.length,
      copies: copies.length,
      triggers: carried,
      differences,
      own: own.length,
    };
    return { text: lines.join("\n"), json };
  });
}

function idLines(members: DecisionSummary[], offset: number): string[] {
  const apart = members.filter(({ number }) => number >= offset + LOG_RANGE);
  const names = apart.map(({ number, path }) => `${labelOf(number)} (${oneLine(posix.basename(path))})`);
  return [
    ...(offset > 0 ? [`Its ADR 1 is ${labelOf(offset + 1)} here, and so on, apart from the other logs' numbers.`] : []),
    ...(apart.length > 0 ? [`With no number to itself, an ADR has an id from its name: ${someOf(names, 3)}.`] : []),
  ];
}

function ownLines(own: DecisionSummary[], areRenamed: boolean): string[] {
  const [first] = own;
  if (!first) return [];
  const ids = areRenamed
    ? ` The low numbers are now the log's, so ${labelOf(first.number % LOG_RANGE)} is ${labelOf(first.number)}, and so on.`
    : "";
  return [`The record's own decisions (${own.length}) count as before.${ids} New ones go into the log.`];
}
