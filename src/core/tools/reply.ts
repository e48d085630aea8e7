import { messageOf, PrecedentError, Refusal, UsageError } from "../../lib/errors.ts";
import { isUnwritable } from "../../lib/sqlite.ts";
import { oneLine } from "../../lib/text.ts";
import { Unresolved } from "../projects/resolve.ts";
import type { ToolContext } from "./context.ts";

/** One outcome in both of its forms. Each way in only picks a form. */
export interface Reply {
  /** `failed` is a refusal or something not found; `crashed` is a fault of ours or of the machine. */
  outcome: "ok" | "failed" | "invalid" | "crashed";
  envelope: Record<string, unknown>;
  text(): string;
  /** The warnings that `text` ends with, for a way in that renders the result itself. */
  notices?: string[];
  /** The write had been made under its key before, and this is what was said then. */
  isRepeat?: boolean;
  /** For a write through a hub: call it once the reply is out, or never will be. Until then the same call is a retry. */
  settle?(wasDelivered: boolean): void;
}

const MAX_PROBLEMS_IN_TEXT = 10;

export function successReply(result: object, text: () => string, context?: ToolContext): Reply {
  const notices = context && noticesOf(context);
  const envelope = envelopeOf(result, context);
  return { outcome: "ok", envelope, text: () => withNotices(text(), context), notices, isRepeat: context?.isRepeat };
}

/** For a caller that asks about a write of its own whose reply was lost. */
export function savedReply(saved: boolean): Reply {
  return successReply({ saved }, () => (saved ? "Saved." : "Not known to be saved."));
}

export function failureReply(error: unknown, context?: ToolContext): Reply {
  const known = error instanceof PrecedentError ? error : machineFault(error);
  const { code, message: reason, guidance } = known;
  const kind = known instanceof Refusal ? "rejected" : "error";
  const fields = {
    ...(known instanceof Refusal && { status: "rejected" }),
    ...(known instanceof Unresolved && { status: "error", guidance: `${reason} ${guidance}` }),
    error: { kind, code, reason, guidance },
    ...known.fields,
  };
  const outcome = known instanceof UsageError ? "invalid" : known === error ? "failed" : "crashed";
  const text = `Error: ${reason}${guidance ? `\n${guidance}` : ""}`;
  return { outcome, envelope: envelopeOf(fields, context), text: () => withNotices(text, context) };
}

export function withWarnings(reply: Reply, warnings: string[]): Reply {
  if (warnings.length === 0) return reply;
  const notices = warnings.map((warning) => `Warning: ${warning}`);
  return {
    ...reply,
    envelope: { ...reply.envelope, warnings: [reply.envelope.warnings ?? [], warnings].flat() },
    text: () => `${reply.text()}\n\n${notices.join("\n")}`,
    notices: [...(reply.notices ?? []), ...notices],
  };
}

function machineFault(error: unknown): PrecedentError {
  if (!isUnwritable(error)) return new PrecedentError("internal", messageOf(error));
  return new PrecedentError("unwritable", `The disk is full, or a file is out of reach (${messageOf(error)}).`, {
    guidance:
      "Free some space, or let this process write to Precedent's home folder. In a sandbox, the MCP tools may still be able to write.",
  });
}

function envelopeOf(fields: object, context: ToolContext | undefined): Record<string, unknown> {
  return {
    store: "local",
    ...fields,
    ...(context?.problems.size && { problems: [...context.problems.values()] }),
    ...(context?.warnings.length && { warnings: context.warnings }),
    project: context?.call.project,
  };
}

function withNotices(text: string, context: ToolContext | undefined): string {
  const notices = context ? noticesOf(context) : [];
  return notices.length > 0 ? `${text}\n\n${notices.join("\n")}` : text;
}

export function noticesOf({ problems, warnings }: ToolContext): string[] {
  const named = [...problems.values()].slice(0, MAX_PROBLEMS_IN_TEXT);
  const unnamed = problems.size - named.length;
  return [
    ...named.map(
      ({ path, reason }) =>
        `Warning: ${oneLine(path, 200)} needs mending and may bear on this. ${oneLine(reason, 200)}`,
    ),
    ...(unnamed > 0 ? [`Warning: so do ${unnamed} more files; \`precedent doctor\` lists them.`] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}
