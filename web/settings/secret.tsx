import type { ReactNode } from "react";
import { Button } from "../ui/button.tsx";
import { CopyBlock } from "../ui/copy.tsx";
import { Dialog } from "../ui/dialog.tsx";

/** A token or a link that the hub gives out once. */
export interface Secret {
  title: string;
  explanation: string;
  label: string;
  text: string;
  /** What to do with it. */
  next?: ReactNode;
}

export function SecretDialog({ title, explanation, label, text, next, onClose }: Secret & { onClose(): void }) {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={title} size="wide" isSticky footer={done} onClose={onClose}>
      <p className="muted" data-shown-once>
        {explanation} It is shown only this once.
      </p>
      <CopyBlock label={label} text={text} />
      {next}
    </Dialog>
  );
}
