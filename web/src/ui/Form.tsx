import { useId, type ComponentProps, type ReactNode } from "react";
import { cx } from "./cx";
import styles from "./Form.module.css";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** Leaves the label to screen readers, as in a row of filters. */
  hideLabel?: boolean;
}

/** Labels a control, which spreads the props that it is given. */
export function Field({ label, hint, hideLabel, className, children }: Labelled & { className?: string; children: (control: { id: string; "aria-describedby"?: string }) => ReactNode }) {
  const id = useId();
  return (
    <div className={cx(styles.field, className)}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : styles.label}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <p id={`${id}-hint`} className="small muted">{hint}</p>}
    </div>
  );
}

type TextProps = Labelled & { mono?: boolean; onValue?: (value: string) => void };

export function Input({ label, hint, hideLabel, className, mono, onValue, ...rest }: TextProps & ComponentProps<"input">) {
  return (
    <Field {...{ label, hint, hideLabel, className }}>
      {(control) => <input className={cx(styles.control, mono && "mono")} onChange={(event) => onValue?.(event.target.value)} {...control} {...rest} />}
    </Field>
  );
}

export function Textarea({ label, hint, hideLabel, className, mono, onValue, ...rest }: TextProps & ComponentProps<"textarea">) {
  return (
    <Field {...{ label, hint, hideLabel, className }}>
      {(control) => <textarea rows={4} className={cx(styles.control, mono && "mono")} onChange={(event) => onValue?.(event.target.value)} {...control} {...rest} />}
    </Field>
  );
}

interface SelectProps<Value> extends Labelled, Omit<ComponentProps<"select">, "value"> {
  value: Value;
  options: readonly { value: NoInfer<Value>; label: string; disabled?: boolean }[];
  onValue: (value: NoInfer<Value>) => void;
}

export function Select<Value extends string>({ label, hint, hideLabel, className, options, onValue, ...rest }: SelectProps<Value>) {
  return (
    <Field {...{ label, hint, hideLabel, className }}>
      {(control) => (
        <select className={styles.control} onChange={(event) => onValue(event.target.value as Value)} {...control} {...rest}>
          {options.map((option) => (
            <option key={option.value} value={option.value} disabled={option.disabled}>{option.label}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, hint, onValue, ...rest }: { label: ReactNode; hint?: ReactNode; onValue?: (checked: boolean) => void } & ComponentProps<"input">) {
  const id = useId();
  return (
    <div className={styles.checkbox}>
      <input id={id} type="checkbox" aria-describedby={hint ? `${id}-hint` : undefined} onChange={(event) => onValue?.(event.target.checked)} {...rest} />
      <label htmlFor={id}>{label}</label>
      {hint && <p id={`${id}-hint`} className="small muted">{hint}</p>}
    </div>
  );
}

export function Form({ onSubmit, className, ...rest }: Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: () => unknown }) {
  return (
    <form
      className={cx(styles.form, className)}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes a dialog's events up to whatever rendered it, which may be another form.
        event.stopPropagation();
        onSubmit();
      }}
      {...rest}
    />
  );
}
