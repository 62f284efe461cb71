import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { Notice } from "./Badge";
import { Button, IconButton } from "./Button";
import { cx } from "./cx";
import styles from "./Dialog.module.css";
import { Form } from "./Form";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleID = useId();

  // Closing before it leaves the page gives the focus back to what opened it.
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>(":is(input, textarea, select):enabled")?.focus();
    return () => dialog?.close();
  }, []);

  return createPortal(
    <dialog
      ref={ref}
      className={cx(styles.dialog, wide && styles.wide)}
      aria-labelledby={titleID}
      onClose={(event) => {
        if (!event.currentTarget.open) onClose();
      }}
    >
      <div className={styles.header}>
        <h2 id={titleID}>{title}</h2>
        <IconButton small icon={X} label="Close" onClick={onClose} />
      </div>
      <div className={styles.body}>{children}</div>
    </dialog>,
    document.body,
  );
}

interface FormDialogProps extends DialogProps {
  submitLabel: string;
  danger?: boolean;
  error?: { message: string };
  /** The dialog closes if this resolves to something truthy, as an action's `run` does when it succeeds. */
  onSubmit: () => Promise<unknown>;
}

export function FormDialog({ submitLabel, danger, error, onSubmit, children, ...dialog }: FormDialogProps) {
  const [pending, setPending] = useState(false);
  async function submit() {
    setPending(true);
    if (await onSubmit().finally(() => setPending(false))) dialog.onClose();
  }
  return (
    <Dialog {...dialog}>
      <Form onSubmit={submit}>
        {children}
        {error && <Notice tone="danger">{error.message}</Notice>}
        <div className={styles.footer}>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} pending={pending}>{submitLabel}</Button>
        </div>
      </Form>
    </Dialog>
  );
}

/** Asks before something that is hard to undo. */
export function Confirm({ children, ...rest }: FormDialogProps) {
  return (
    <FormDialog danger {...rest}>
      <div className="muted">{children}</div>
    </FormDialog>
  );
}
