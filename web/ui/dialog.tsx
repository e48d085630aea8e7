import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { Button, IconButton } from "./button.tsx";
import { hasSomethingToLose, letGo, mayDiscard, rescueDraft } from "./drafts.ts";
import { explain } from "./explain.ts";
import { Notice } from "./states.tsx";
import { toastFailure } from "./toast.tsx";

/** A dialog is open while it is mounted. The browser keeps the focus inside, and gives it back afterwards. */
export function Modal({
  onClose,
  isSticky,
  className = "",
  ...rest
}: ComponentProps<"dialog"> & Pick<DialogProps, "onClose" | "isSticky">) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    if (!dialog?.matches(".panel"))
      dialog?.querySelector<HTMLElement>(".input, [type=submit], .copy-block button")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={`dialog ${className}`}
      // Escape is acted on here, since the `close` event can come after the next key or click.
      onCancel={(event) => {
        if (event.target !== event.currentTarget) return;
        if (mayDiscard(event.currentTarget)) onClose();
        else event.preventDefault();
      }}
      // A browser closes a dialog at the second Escape in a row, whatever the answer above.
      onClose={({ target, currentTarget: dialog }) => {
        if (target !== dialog) return;
        if (hasSomethingToLose(dialog)) dialog.showModal();
        else onClose();
      }}
      onPointerDown={(event) => event.target === ref.current && !isSticky && onClose()}
      {...rest}
    />
  );
}

interface DialogProps {
  title: ReactNode;
  /** A `panel` takes the whole height, at the right. */
  size?: "wide" | "panel";
  /** A click outside leaves it open, since closing would lose something. */
  isSticky?: boolean;
  /** Beside the button that closes it. */
  actions?: ReactNode;
  onClose(): void;
  children?: ReactNode;
}

function Frame({ title, size, isSticky, actions, onClose, children }: DialogProps) {
  const id = useId();
  return (
    <Modal className={size} isSticky={isSticky} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id} className="grow truncate">
          {title}
        </h2>
        {actions}
        <IconButton
          icon={X}
          label="Close"
          onClick={({ currentTarget }) => mayDiscard(currentTarget.closest("dialog") ?? document) && onClose()}
        />
      </header>
      {children}
    </Modal>
  );
}

export function Dialog({ children, footer, ...frame }: DialogProps & { footer?: ReactNode }) {
  return (
    <Frame {...frame}>
      <div className="dialog-body stack">{children}</div>
      {footer && <div className="dialog-footer">{footer}</div>}
    </Frame>
  );
}

/** A form's fields, by name. `text` is trimmed, and `optional` gives nothing for an empty field. */
export interface Fields {
  text(name: string): string;
  optional<Value extends string = string>(name: string): Value | undefined;
  all<Value extends string = string>(name: string): Value[];
}

interface FormDialogProps extends DialogProps {
  submit: string;
  isDangerous?: boolean;
  /** The dialog closes when this resolves. If it throws, the error is shown and the fields are kept. */
  onSubmit(fields: Fields): Promise<unknown>;
}

/** Also the way to ask for confirmation: give it a sentence in place of fields. */
export function FormDialog({ submit, isDangerous, onSubmit, children, ...frame }: FormDialogProps) {
  const [{ isBusy, error }, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const ref = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const form = ref.current as HTMLFormElement;
    return () => rescueDraft(form);
  }, []);
  const close = (): void => {
    letGo(ref.current);
    frame.onClose();
  };
  const send = (form: HTMLFormElement): void => {
    if (isBusy) return;
    setState({ isBusy: true });
    form.toggleAttribute("data-sending", true);
    // It may have been closed before the answer comes, and another opened in its place.
    onSubmit(fieldsOf(new FormData(form)))
      .then(
        () => form.isConnected && close(),
        (failure: Error) => {
          const error = explain(failure, (name) => labelIn(form, name));
          if (form.isConnected) setState({ error });
          else toastFailure(error, failure);
        },
      )
      .finally(() => form.removeAttribute("data-sending"));
  };
  return (
    <Frame {...frame} isSticky>
      <form
        ref={ref}
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          send(event.currentTarget);
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.requestSubmit();
        }}
      >
        <div className="dialog-body stack">{children}</div>
        {error && <Notice tone="red">{error}</Notice>}
        <div className="dialog-footer">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant={isDangerous ? "danger" : "primary"} aria-disabled={isBusy}>
            {submit}
          </Button>
        </div>
      </form>
    </Frame>
  );
}

function labelIn(form: HTMLFormElement, name: string): string | undefined {
  return form.querySelector(`[name="${name}"]`)?.closest(".field")?.firstChild?.nodeValue ?? undefined;
}

function fieldsOf(data: FormData): Fields {
  const text = (name: string): string =>
    String(data.get(name) ?? "")
      .replaceAll("\r\n", "\n")
      .trim();
  return {
    text,
    optional: <Value extends string>(name: string) => (text(name) as Value) || undefined,
    all: <Value extends string>(name: string) => data.getAll(name) as Value[],
  };
}
