import getBoard from "../../../hub/board/tools/get-board.ts";
import { PrecedentError } from "../../../lib/errors.ts";
import { callTool } from "../../catalog/call-tool.ts";
import { defineCommand } from "../command.ts";

export default defineCommand({
  description: "Print the board: each column with its first tasks.",
  input: getBoard.input,
  examples: getBoard.examples,
  async run(input, session) {
    const { outcome, envelope, text } = await callTool(session, "get_board", getBoard, input);
    if (outcome === "ok") return { text: text(), json: envelope };
    const { code, reason, guidance } = envelope.error as { code: string; reason: string; guidance?: string };
    throw new PrecedentError(code, reason, { guidance });
  },
});
