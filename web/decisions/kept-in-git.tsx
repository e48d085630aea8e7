import { isInGit, whereToEdit } from "../../src/record/replicas/git-copy/text.ts";
import { useSession } from "../api/session.ts";
import { Notice } from "../ui/states.tsx";

/** Says where to edit what the hub only has a copy of. A followed log holds nothing but decisions. */
export function KeptInGit({ of = "decisions", isPadded }: { of?: "decisions" | "record"; isPadded?: boolean }) {
  const { copy } = useSession().project;
  if (!copy || !(of === "record" ? copy.in_repo : isInGit(copy))) return null;
  const notice = <Notice>{whereToEdit(copy)}</Notice>;
  return isPadded ? <div className="padded">{notice}</div> : notice;
}
