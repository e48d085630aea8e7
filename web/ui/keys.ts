import { flushSync } from "react-dom";
import { offeredCommands } from "./commands.ts";

const SEQUENCE_MS = 1200;
const FIELDS = "input:not([type=checkbox]), textarea, select";
const TEXT_KEY = /^(?:.|Backspace)$/u;

let held: string[] | undefined;

/** Runs commands by their keys. Plain keys are left alone while someone types, or a dialog or menu is open. */
export function listenForKeys(): void {
  let last = { key: "", time: 0, wasText: false, target: document.body as Element };
  document.addEventListener("pointerdown", () => (last.wasText = false));
  document.addEventListener("keydown", (event) => {
    const before = last;
    const target = event.target as Element;
    const hasModifier = event.metaKey || event.ctrlKey;
    const follows = event.timeStamp - before.time < SEQUENCE_MS;
    // Someone else's change can take a field away in mid-sentence, and the rest of it must not run as commands.
    const isCutOff = follows && before.wasText && !before.target.isConnected;
    const isTyping = !hasModifier && (isCutOff || target.matches(FIELDS));
    const wasText = isTyping && (TEXT_KEY.test(event.key) || event.key === "Shift");
    last = { key: "", time: event.timeStamp, wasText, target: isCutOff ? before.target : target };
    if (isTyping || event.defaultPrevented || event.altKey || event.isComposing || !event.key) return;
    if (document.querySelector("dialog:modal:not(.panel), .menu:popover-open")) return;
    if (held && !hasModifier && TEXT_KEY.test(event.key)) {
      if (!event.repeat) held.push(event.key);
      return event.preventDefault();
    }

    const modifiers = hasModifier ? `mod+${event.shiftKey ? "shift+" : ""}` : "";
    const key = modifiers + event.key.toLowerCase();
    const bound = (keys: string) => offeredCommands().findLast((command) => command.keys === keys);
    const command = (follows && bound(`${before.key} ${key}`)) || bound(key);
    if (!command) last.key = key;
    // A key that is held down may run through a list, but must not approve one.
    if (!command || (event.repeat && command.group !== "General")) return;
    event.preventDefault();
    command.run();
  });
}

/** Keeps what is typed for a page that is on its way. The function that it returns hands that over. */
export function holdKeys(): () => void {
  const keys: string[] = [];
  held = keys;
  return () => {
    held = undefined;
    queueMicrotask(() => {
      for (const key of keys) flushSync(() => press(key));
    });
  };
}

function press(key: string): void {
  const target = document.activeElement ?? document.body;
  if (target.matches(FIELDS)) document.execCommand(key === "Backspace" ? "delete" : "insertText", false, key);
  else target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}
