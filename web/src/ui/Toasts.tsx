import { CircleAlert, CircleCheck, X } from "lucide-react";
import { createStore, useStore } from "../store";
import styles from "./Toasts.module.css";

type ToastTone = "success" | "danger";

const toasts = createStore<{ id: number; message: string; tone: ToastTone }[]>([]);
let lastID = 0;

function dismiss(id: number) {
  toasts.set(toasts.get().filter((shown) => shown.id !== id));
}

export function toast(message: string, tone: ToastTone = "success"): void {
  const id = ++lastID;
  toasts.set([...toasts.get().filter((shown) => shown.message !== message).slice(-3), { id, message, tone }]);
  setTimeout(() => dismiss(id), tone === "danger" ? 12_000 : 4000);
}

export function Toasts() {
  return (
    <div className={styles.toasts} aria-live="polite">
      {useStore(toasts).map(({ id, message, tone }) => (
        <div key={id} className={styles.toast} data-tone={tone}>
          {tone === "danger" ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <span className="grow">{message}</span>
          <button type="button" aria-label="Dismiss" onClick={() => dismiss(id)}><X aria-hidden /></button>
        </div>
      ))}
    </div>
  );
}
