import { useEffect, useState } from "react";
import { CopyBlock } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { onRescue } from "../ui/drafts.ts";

/** Hands back text whose form or map went away, as when someone deletes what it was about. */
export function RescuedText() {
  const [text, setText] = useState("");
  useEffect(() => onRescue((rescued) => setText((shown) => (shown ? `${shown}\n\n${rescued}` : rescued))), []);
  if (!text) return null;
  return (
    <Dialog title="Your unsaved text" isSticky onClose={() => setText("")}>
      <p className="muted">The page changed before this was known to be saved. Copy it if you still need it.</p>
      <CopyBlock label="your text" text={text} />
    </Dialog>
  );
}
