import type { Member } from "../../hub/data/tables/team.ts";
import { Refusal } from "../../lib/errors.ts";

interface Identity {
  member: Member;
  scopes: readonly string[];
  read_only: boolean;
}

/** A model that held a person's rights could approve its own proposals and leave a human column. */
export function requireAgent({ member, scopes, read_only: isReadOnly }: Identity): void {
  const guidance = "On the hub's machine: precedent hub token <the agent's email> --scope board,record";
  if (member.kind !== "agent")
    throw new Refusal("not_an_agent", `This token is a person's (${member.email}), not an agent's.`, { guidance });
  if (isReadOnly || !scopes.includes("board") || !scopes.includes("record"))
    throw new Refusal("wrong_scopes", "An agent's token must be able to write to the board and the record.", {
      guidance,
    });
}
