import type { Saved } from "../../src/record/memories/saved.ts";
import { useAccount } from "../api/session.ts";
import { toast } from "../ui/toast.tsx";
import type { AnyEntry } from "./kinds.ts";

/** Whether only an admin, which the reader is not, can put a change to an entry in force. */
export function useAwaitsAdmin(): (entry: Pick<AnyEntry, "scope">) => boolean {
  const { me } = useAccount();
  return ({ scope }) => me.role !== "admin" && scope !== "project" && scope !== "personal";
}

/** Says what came of a write to an entry: `done` only if it is in force and changed something. */
export function useTellSaved(): (
  saved: Pick<Saved<AnyEntry>, "scope" | "status" | "outcome" | "earlier_rejection">,
  done?: string,
) => void {
  const awaitsAdmin = useAwaitsAdmin();
  return (saved, done) => {
    const opening = { proposed: "Proposed", created: "Proposed", updated: "Saved", unchanged: "Proposed already" };
    if (saved.status === "proposed")
      toast(`${opening[saved.outcome]}. It waits ${awaitsAdmin(saved) ? "for an admin" : "in the inbox"}.`);
    else if (saved.outcome === "unchanged") toast("It was so already. Nothing changed.");
    else if (done) toast(done);
    if (saved.earlier_rejection) toast(`Saved, but ${saved.earlier_rejection}`, "red");
  };
}
