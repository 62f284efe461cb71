import { Trash2, type LucideIcon } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import type { Document } from "../api/client";
import { useAction } from "../api/useAction";
import { Button, IconButton } from "./Button";
import { Confirm } from "./Dialog";

interface OpenerProps extends Pick<ComponentProps<typeof Button>, "variant" | "small" | "icon"> {
  label: string;
  /** Shows this icon in place of the label. */
  only?: LucideIcon;
  children: (close: () => void) => ReactNode;
}

/** A button and its dialog, which starts afresh each time that it opens. */
export function Opener({ label, only, children, ...look }: OpenerProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      {only ? <IconButton small icon={only} label={label} onClick={() => setOpen(true)} /> : <Button {...look} onClick={() => setOpen(true)}>{label}</Button>}
      {open && children(() => setOpen(false))}
    </>
  );
}

interface RemoveProps<Data> {
  verb?: string;
  name: string;
  icon?: LucideIcon;
  mutation: Document<Data, { id: string }>;
  id: string;
  /** What will be lost. */
  children: ReactNode;
}

/** Runs a mutation on one id, after asking. */
export function Remove<Data>({ icon = Trash2, verb = "Delete", ...props }: RemoveProps<Data>) {
  return <Opener label={`${verb} ${props.name}`} only={icon}>{(close) => <Removal {...props} verb={verb} onClose={close} />}</Opener>;
}

function Removal<Data>({ verb, name, mutation, id, children, onClose }: RemoveProps<Data> & { verb: string; onClose: () => void }) {
  const remove = useAction(mutation, { inline: true });
  return <Confirm title={`${verb} ${name}?`} submitLabel={verb} error={remove.error} onSubmit={() => remove.run({ id })} onClose={onClose}>{children}</Confirm>;
}

/** A form's values, and the props that bind a control to one of them. */
export function useDraft<Draft extends object>(initial: Draft) {
  const [draft, setDraft] = useState(initial);
  const bind = <Key extends keyof Draft>(key: Key) => ({
    value: draft[key],
    onValue: (value: Draft[Key]) => setDraft((before) => ({ ...before, [key]: value })),
  });
  return { draft, bind };
}

export type Drafted<Draft extends object> = ReturnType<typeof useDraft<Draft>>;
