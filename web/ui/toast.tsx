import { CircleAlert, CircleCheck } from "lucide-react";
import { useEffect, useRef, useState } from "react";

interface Toast {
  id: number;
  message: string;
  tone: "green" | "red";
}

const SHOWN_MS = { green: 3500, red: 9000 };
let count = 0;
let show: ((toast: Toast) => void) | undefined;
let hide: ((toast: Toast) => void) | undefined;

export function toast(message: string, tone: Toast["tone"] = "green"): void {
  show?.({ id: count++, message, tone });
}

/** For a write that has no form to show its failure in. The message is taken back if it turns out to be saved. */
export function toastFailure(message: string, { whenSaved }: Error & { whenSaved?(): Promise<boolean> }): void {
  const failure: Toast = { id: count++, message, tone: "red" };
  show?.(failure);
  void whenSaved?.().then((isSaved) => {
    if (!isSaved) return;
    hide?.(failure);
    // Much may have changed since, so this does not say how things stand.
    toast("The change that got no reply was saved after all.");
  });
}

export function Toasts() {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    layer.current?.togglePopover(true);
    hide = (gone) => setToasts((shown) => shown.filter((one) => one !== gone));
    show = (added) => {
      // Opened again, it comes above any dialog.
      for (const isOpen of [false, true]) layer.current?.togglePopover(isOpen);
      setToasts((shown) => [...shown.filter(({ message }) => message !== added.message).slice(-2), added]);
      setTimeout(() => hide?.(added), SHOWN_MS[added.tone]);
    };
  }, []);
  return (
    <div ref={layer} className="toasts" popover="manual" role="status">
      {toasts.map(({ id, message, tone }) => (
        <div key={id} className="toast">
          {tone === "red" ? <CircleAlert data-tone={tone} /> : <CircleCheck data-tone={tone} />}
          {message}
        </div>
      ))}
    </div>
  );
}
