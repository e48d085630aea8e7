import { useEffect, useState } from "react";
import { CopyBlock } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { onRescue } from "../ui/drafts.ts";

/** Hands back the text of a form that went away by itself, as when someone deletes what it was about. */
export function RescuedText() {
  const [text, setText] = useState("");
  useEffect(() => onRescue((rescued) => setText((shown) => (shown ? `${shown}\n\n${rescued}` : rescued))), []);
  if (!text) return null;
  return (
    <Dialog title="This was not saved" isSticky onClose={() => setText("")}>
      <p className="muted">The page changed while you wrote, and your form went with it. Here is your text.</p>
      <CopyBlock label="your text" text={text} />
    </Dialog>
  );
}
