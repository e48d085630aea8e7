import { useSyncExternalStore } from "react";

type TextField = HTMLInputElement | HTMLTextAreaElement;

/** React keeps a controlled field's `defaultValue` equal to its value, so the first text is noted here. */
const firstTexts = new WeakMap<EventTarget, string>();
const settledForms = new WeakSet<HTMLFormElement>();
let showRescued: ((text: string) => void) | undefined;
let tasksUnderWay = 0;
let isLeaving = false;

function editedFields(within: ParentNode): TextField[] {
  return [...within.querySelectorAll<TextField>("dialog form :is(input.input, textarea)")].filter(
    (field) => field.value !== (firstTexts.get(field) ?? field.defaultValue.replace(/\r\n?/g, "\n")),
  );
}

/** What to ask before a form's text, or a secret that is shown once, is lost. */
function questionAbout(within: ParentNode): string | undefined {
  if (within.querySelector("[data-shown-once]")) return "This cannot be shown again. Have you copied it?";
  if (editedFields(within).length === 0) return undefined;
  return formBeingSent() ? "This is still being sent. Leave it anyway?" : "Discard what you have written?";
}

export function hasSomethingToLose(within: ParentNode): boolean {
  return questionAbout(within) !== undefined;
}

/** Asks first if something in there would be lost. */
export function mayDiscard(within: ParentNode): boolean {
  const question = questionAbout(within);
  if (question && !confirm(question)) return false;
  for (const form of within.querySelectorAll("form")) letGo(form);
  return true;
}

/** Its text has been saved, or its writer has given it up. */
export function letGo(form: HTMLFormElement | null): void {
  if (form) settledForms.add(form);
}

/** For a form that is about to be taken off the page. */
export function rescueDraft(form: HTMLFormElement): void {
  if (settledForms.has(form) || form === formBeingSent()) return;
  rescue(editedFields(form).map(({ value }) => value));
}

/** Shows texts that have no place on the page any more. */
export function rescue(texts: string[]): void {
  const text = texts.filter((one) => one.trim()).join("\n\n");
  if (text) showRescued?.(text);
}

export function onRescue(show: (text: string) => void): void {
  showRescued = show;
}

export function hasUnsavedWork(): boolean {
  return tasksUnderWay > 0 || hasSomethingToLose(document);
}

/** Has the browser ask before the tab is closed or reloaded, until `task` has ended. */
export function keepOpenFor<Result>(task: Promise<Result>): Promise<Result> {
  tasksUnderWay++;
  return task.finally(() => tasksUnderWay--);
}

/** Loads another address without asking, for a form that has been saved. */
export function leaveFor(address: string): void {
  isLeaving = true;
  location.assign(address);
}

export function formBeingSent(): HTMLFormElement | null {
  return document.querySelector("form[data-sending]");
}

/** Asks before Back, Forward or a reload takes a form away. Call it before the router starts to listen. */
export function guardDrafts(): void {
  let writtenAt = { address: location.href, state: history.state };
  document.addEventListener("beforeinput", ({ target }) => {
    settledForms.delete((target as TextField).form as HTMLFormElement);
    if (target && !firstTexts.has(target)) firstTexts.set(target, (target as TextField).value);
  });
  document.addEventListener("focusin", () => {
    writtenAt = { address: location.href, state: history.state };
  });
  addEventListener("beforeunload", (event) => !isLeaving && hasUnsavedWork() && event.preventDefault());
  addEventListener("popstate", (event) => {
    if (mayDiscard(document)) return;
    event.stopImmediatePropagation();
    history.pushState(writtenAt.state, "", writtenAt.address);
  });
}

const draftListeners = new Set<() => void>();

function followDrafts(listener: () => void): () => void {
  draftListeners.add(listener);
  // Another tab may change or send the same draft.
  addEventListener("storage", listener);
  return () => {
    draftListeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

const DRAFT = "draft ";

/** Where a draft's unanswered try is noted. */
export const sentItemOf = (draft: string): string => `sent ${draft}`;

/** State for text typed outside a dialog. It outlasts its component, a reload and, in `localStorage`, the tab. */
export function useDraft(name: string, storage = localStorage): [string, (text: string) => void] {
  // A reply that empties it may come after its field was closed and opened again.
  const text = useSyncExternalStore(followDrafts, () => storage.getItem(DRAFT + name) ?? "");
  return [text, (typed) => keepDraft(name, typed, storage)];
}

export function keepDraft(name: string, typed: string, storage = localStorage): void {
  if (typed) storage.setItem(DRAFT + name, typed);
  else for (const item of [DRAFT + name, sentItemOf(name)]) storage.removeItem(item);
  for (const listener of draftListeners) listener();
}

/** The drafts that outlast the tab, by the start of their names. */
export function draftsNamed(start: string): string[] {
  return Object.keys(localStorage)
    .filter((item) => item.startsWith(DRAFT + start))
    .map((item) => item.slice(DRAFT.length));
}
