import { Undo2 } from "lucide-react";
import { useState } from "react";
import type { LaterWork } from "../../src/record/history/tools/undo.ts";
import { HubError } from "../api/client.ts";
import { useWrite } from "../api/tools.ts";
import { Button } from "../ui/button.tsx";
import { Failure, Notice } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { toast } from "../ui/toast.tsx";
import { deedOf, objectOf } from "./deeds.ts";

interface Attempt {
  isBusy?: boolean;
  wasNeedless?: boolean;
  error?: Error;
  /** The last version of the later work that was to go too, while it is unknown whether it went. */
  agreed?: number;
}

/** Takes back one version. If later work builds on it, that is listed, and goes only at a second word. */
export function Undo({ version, scope, onDone }: { version: number; scope: string; onDone(): void }) {
  const write = useWrite();
  const [{ isBusy, wasNeedless, error, agreed }, setAttempt] = useState<Attempt>({});
  const undo = (through?: number): void => {
    if (isBusy) return;
    setAttempt({ isBusy: true, error, agreed });
    write("undo", { version, through, scope }).then(
      ({ files }) => {
        if (files.length === 0) return setAttempt({ wasNeedless: true });
        toast("Undone.");
        onDone();
      },
      (failure: HubError) => setAttempt({ error: failure, agreed: failure.isPassing ? through : undefined }),
    );
  };
  if (wasNeedless) return <Notice>Nothing changed: there is nothing left of this to undo.</Notice>;
  if (error instanceof HubError && error.code === "later_work") {
    const { in_the_way: later, through } = error.envelope as LaterWork;
    return (
      <section className="stack" aria-label="Later work" role="alert">
        <Notice tone="amber">Nothing was undone, since later work builds on this. Undo that too?</Notice>
        {later.map((one) => (
          <p key={one.version} className="inline">
            <span className="grow">
              <strong>{one.author ?? "Someone"}</strong> <span className="muted">{deedOf(one).deed}</span>{" "}
              {objectOf(one)}
            </span>
            <Time value={one.timestamp} />
          </p>
        ))}
        <div className="inline">
          <Button autoFocus onClick={() => setAttempt({})}>
            Keep everything
          </Button>
          {/* The second half of a double click could land here. */}
          <Button variant="danger" aria-disabled={isBusy} onClick={({ detail }) => detail < 2 && undo(through)}>
            Undo all {later.length + 1} changes
          </Button>
        </div>
      </section>
    );
  }
  return (
    <>
      {error && <Failure error={error} />}
      <div>
        <Button icon={Undo2} aria-disabled={isBusy} onClick={() => undo(agreed)}>
          {agreed === undefined ? "Undo this change" : "Try again"}
        </Button>
      </div>
    </>
  );
}
