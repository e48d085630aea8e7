import { sentItemOf } from "../ui/drafts.ts";

/** Where the key of one write is kept while its outcome is unknown. */
export interface KeySlot {
  /** The key of an earlier try. */
  earlier: string | undefined;
  /** That try was made in a form that has gone since, so its writer may mean this one as a new write. */
  isFromOtherForm?: boolean;
  /**
   * What was sent when the form last read as it does now. It can differ from this try's input by what the page has read
   * since, such as the revision which that very write made.
   */
  earlierInput?: object;
  /** It outlasts the page, which may be reloaded before any reply comes. */
  isStored?: boolean;
  keep(key: string): void;
  forget(): void;
}

const keysOfForms = new WeakMap<HTMLFormElement, Map<string, string>>();
const inputsOfForms = new WeakMap<HTMLFormElement, Map<string, object>>();
const keysOfClicks = new Map<string, string>();

/** For a click or a key. It lasts only until another write, after which the same call is a new wish. */
export function slotOfClick(name: string, input: object): KeySlot {
  return slotIn(keysOfClicks, JSON.stringify([name, input]));
}

export function forgetClicks(): void {
  keysOfClicks.clear();
}

/** For the text of `useDraft`, however it is changed. It lasts until that is emptied. */
export function slotOfDraft(draft: string): KeySlot {
  return storedSlot(localStorage, sentItemOf(draft), {});
}

/** Within one form the key goes by the tool, since the text may be changed before the next try. */
export function slotOfForm(form: HTMLFormElement, name: string, input: object): KeySlot {
  const keys = keysOfForms.get(form) ?? new Map<string, string>();
  keysOfForms.set(form, keys);
  const [own, stored] = [slotIn(keys, name), storedSlot(sessionStorage, `form ${name}`, input)];
  const inputs = inputsOfForms.get(form) ?? new Map<string, object>();
  inputsOfForms.set(form, inputs);
  const state = `${name} ${stateOf(form)}`;
  return {
    earlierInput: inputs.get(state),
    earlier: own.earlier ?? stored.earlier,
    isFromOtherForm: !own.earlier && Boolean(stored.earlier),
    isStored: true,
    keep(key) {
      if (!inputs.has(state)) inputs.set(state, input);
      own.keep(key);
      stored.keep(key);
    },
    forget() {
      inputs.clear();
      own.forget();
      stored.forget();
    },
  };
}

function stateOf(form: HTMLFormElement): string {
  const controls = [...form.elements] as HTMLInputElement[];
  return JSON.stringify(controls.map(({ value, checked, ariaPressed }) => [value, checked, ariaPressed]));
}

function slotIn(keys: Map<string, string>, call: string): KeySlot {
  return { earlier: keys.get(call), keep: (key) => void keys.set(call, key), forget: () => void keys.delete(call) };
}

/** `item` holds the key of the last input that was sent from there, which is offered for that input alone. */
function storedSlot(storage: Storage, item: string, input: object): KeySlot {
  const sum = checksum(JSON.stringify(input));
  const read = (): string | undefined => JSON.parse(storage.getItem(item) ?? "{}")[sum];
  return {
    earlier: read(),
    isStored: true,
    keep: (key) => storage.setItem(item, JSON.stringify({ [sum]: key })),
    forget: () => read() && storage.removeItem(item),
  };
}

/** The text itself may be large, or a secret. The hub refuses a key that two texts share by chance. */
function checksum(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 16_777_619) + text.charCodeAt(at)) | 0;
  return sum;
}
