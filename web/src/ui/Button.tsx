import { Check, Copy, LoaderCircle, type LucideIcon } from "lucide-react";
import { useState, type ComponentProps } from "react";
import { Link, type LinkProps } from "react-router";
import styles from "./Button.module.css";
import { cx } from "./cx";
import { toast } from "./Toasts";

interface Look {
  variant?: "secondary" | "primary" | "danger" | "ghost";
  small?: boolean;
  icon?: LucideIcon;
}

type ButtonProps = ComponentProps<"button"> & Look & { pending?: boolean };

/** While pending it ignores clicks but is not disabled, which would drop the keyboard's focus. */
export function Button({ variant = "secondary", small, icon: Icon, pending, className, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={cx(styles.button, styles[variant], small && styles.small, className)}
      aria-disabled={pending || undefined}
      onClick={pending ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {pending ? <LoaderCircle aria-hidden className="spin" /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, className, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return <Button variant="ghost" aria-label={label} title={label} className={cx(styles.square, className)} {...rest} />;
}

export function ButtonLink({ variant = "secondary", small, icon: Icon, className, children, ...rest }: LinkProps & Look) {
  return (
    <Link className={cx(styles.button, styles[variant], small && styles.small, className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast("The browser does not let this page copy. Select the text and copy it instead.", "danger");
    }
  }
  return <IconButton small icon={copied ? Check : Copy} label={copied ? "Copied" : label} onClick={() => void copy()} />;
}
