import { Button, CopyButton, Dialog, Notice } from "../../ui";
import styles from "./Settings.module.css";

export function SecretDialog({ title, secret, onClose }: { title: string; secret: string; onClose: () => void }) {
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack">
        <Notice tone="warning">Copy it now. It cannot be shown again.</Notice>
        <Secret label="Token" text={secret} />
        <p className="muted">This link signs a browser in with it, and is just as secret.</p>
        <Secret label="Sign-in link" text={`${location.origin}/#token=${encodeURIComponent(secret)}`} />
        <div className={styles.actions}><Button variant="primary" onClick={onClose}>Done</Button></div>
      </div>
    </Dialog>
  );
}

function Secret({ label, text }: { label: string; text: string }) {
  return (
    <div role="group" aria-label={label} className={styles.secret}>
      <span className="mono grow">{text}</span>
      <CopyButton text={text} />
    </div>
  );
}
