import { RotateCcw, X } from "lucide-react";
import { nameOf } from "../../src/hub/drive/paths.ts";
import { dismiss, type Transfer, upload, useTransfers } from "../api/uploads.ts";
import { IconButton } from "../ui/button.tsx";

const SHOWN = 5;

/** Every upload, in a corner. A task's panel covers that, and so shows its own. */
export function Uploads({ task }: { task?: string }) {
  const transfers = useTransfers().filter((one) => !task || one.task === task);
  const waiting = transfers.filter(({ failure }) => !failure);
  const shown = [...transfers.filter(({ failure }) => failure), ...waiting.slice(0, SHOWN)];
  if (transfers.length === 0) return null;
  return (
    <section className={`uploads card ${task ? "" : "corner"}`} aria-label="Uploads">
      {shown.map((transfer) => (
        <div key={transfer.key} className="row">
          <span className="grow stack tight">
            <span className="truncate">{nameOf(transfer.path)}</span>
            {transfer.failure ? (
              <span className="failure small" role="alert">
                {transfer.failure}
              </span>
            ) : (
              <progress aria-label={transfer.path} value={transfer.sent} max={transfer.file.size || 1} />
            )}
          </span>
          {transfer.failure && <IconButton icon={RotateCcw} label="Try again" onClick={() => retry(transfer)} />}
          <IconButton icon={X} label={transfer.failure ? "Dismiss" : "Cancel"} onClick={() => dismiss(transfer)} />
        </div>
      ))}
      {waiting.length > SHOWN && <p className="padded muted">{waiting.length - SHOWN} more waiting</p>}
    </section>
  );
}

function retry(transfer: Transfer): void {
  dismiss(transfer);
  upload(transfer.project, [transfer]);
}
