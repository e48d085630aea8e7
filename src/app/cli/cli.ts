import { Home } from "../../core/projects/home.ts";
import { VERSION } from "../../core/projects/installation.ts";
import type { Origin } from "../../core/store/store.ts";
import { parseInput } from "../../core/tools/arguments.ts";
import { failureReply, type Reply } from "../../core/tools/reply.ts";
import { LocalSession } from "../../record/session/local-session.ts";
import { callTool } from "../catalog/call-tool.ts";
import { findOffered } from "./offered.ts";
import { parseCommandLine } from "./parse-command-line.ts";
import { inCommandSpelling, replyInCommandSpelling } from "./spelling.ts";
import { askPerson, isTerminal, print, printError, showProgress } from "./terminal.ts";

const EXIT_CODES: Record<Reply["outcome"], number> = { ok: 0, failed: 1, crashed: 1, invalid: 2 };

/** Runs one command line and returns its exit code. */
export async function runCli(args: string[]): Promise<number> {
  try {
    return await dispatch(args);
  } catch (error) {
    printError(failureReply(error).text());
    return 1;
  }
}

async function dispatch(args: string[]): Promise<number> {
  const [first = "help", second] = args;
  if (first === "--version" || first === "-V") return printed(`precedent ${VERSION}`);
  if (["help", "--help", "-h"].includes(first)) {
    const { overviewHelp, topicHelp } = await import("./help.ts");
    const topic = second && (await topicHelp(second));
    if (topic || !second || second.startsWith("-")) return printed(topic || overviewHelp());
    return dispatch([...args.slice(1), "--help"]);
  }

  const offered = await findOffered(args);
  if (!offered) return (await import("./unknown-command.ts")).answerUnknown(args);
  const { name, usage, tool } = offered;
  let session: LocalSession | undefined;
  let asJson = false;
  try {
    const { input, help, format, failOn, server } = parseCommandLine(usage, args.slice(name.split(" ").length));
    if (help) return printed((await import("./help.ts")).commandHelp(name, usage, tool !== undefined));
    asJson = format ? format === "json" : tool !== undefined && !isTerminal();
    const home = new Home();
    // A tool takes `cwd` as an argument. A command may also act on the folder itself, as `init` does.
    if (!tool && input.cwd && !("cwd" in usage.input.entries)) {
      process.chdir(String(input.cwd));
      input.cwd = undefined;
    }
    session = new LocalSession({ home, cwd: process.cwd(), origin, server, progress: showProgress, askPerson });
    if (usage.pullsFirst) await (await import("./linking.ts")).pullFirst(session, input);
    if (tool) {
      const prepared = (await usage.prepare?.(input, session)) ?? input;
      const reply = await callTool(session, name.replaceAll("-", "_"), tool, prepared);
      const text = (): string => replyInCommandSpelling(reply, usage, input);
      const code = report({ ...reply, text }, name, asJson, format ? tool.formats?.[format] : undefined);
      reply.settle?.(true);
      return code || Number(failOn !== undefined && tool.failOn?.[failOn]?.(reply.envelope));
    }

    const result = await usage.run({ ...input, ...parseInput(usage.input, input) }, session);
    if (result) print(asJson ? jsonOf(result.json) : inCommandSpelling(result.text, undefined, result.json));
    return result?.failed ? 1 : 0;
  } catch (error) {
    const reply = failureReply(error);
    return report({ ...reply, text: () => replyInCommandSpelling(reply, usage, args) }, name, asJson);
  } finally {
    if (session?.unpushed.size) await (await import("./linking.ts")).pushWritten(session);
    await session?.close();
  }
}

function report(
  { outcome, envelope, text, notices = [] }: Reply,
  name: string,
  asJson: boolean,
  render?: (result: object) => string,
): number {
  if (render && outcome === "ok") {
    print(render(envelope));
    for (const notice of notices) printError(notice);
  } else if (asJson && outcome !== "invalid") print(jsonOf(envelope));
  else if (outcome === "ok") print(text());
  if (outcome !== "ok") printError(text());
  if (outcome === "invalid" && !text().includes("--help")) printError(`See \`precedent ${name} --help\`.`);
  return EXIT_CODES[outcome];
}

function printed(text: string): number {
  print(text);
  return 0;
}

function jsonOf(value: unknown): string {
  return JSON.stringify(value, null, 2);
}

function origin(): Origin {
  return { transport: "cli", client: process.env.PRECEDENT_AUTHOR || process.env.USER || process.env.USERNAME };
}
