import { useEffect, useState } from "react";
import { Button } from "../ui/button.tsx";
import { CopyBlock } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { onRescue } from "../ui/drafts.ts";

/** Hands back text whose form or map went away, as when someone deletes what it was about. */
export function RescuedText() {
  const [text, setText] = useState("");
  useEffect(() => onRescue((rescued) => setText((shown) => (shown ? `${shown}\n\n${rescued}` : rescued))), []);
  if (!text) return null;
  const close = (): void => setText("");
  return (
    <Dialog title="Your unsaved text" isSticky footer={<Button onClick={close}>Done</Button>} onClose={close}>
      <p className="muted" data-shown-once>
        The page changed before this was known to be saved. Copy it if you still need it.
      </p>
      <CopyBlock label="your text" text={text} />
    </Dialog>
  );
}
