import { Button, CodeBlock, Dialog, Notice } from "../../ui";
import styles from "./Settings.module.css";

export function SecretDialog({ title, secret, onClose }: { title: string; secret: string; onClose: () => void }) {
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack">
        <Notice tone="warning">Copy it now. It cannot be shown again.</Notice>
        <div role="group" aria-label="Token"><CodeBlock wrap code={secret} /></div>
        <p className="muted">This link signs a browser in with it, and is just as secret.</p>
        <div role="group" aria-label="Sign-in link"><CodeBlock wrap code={`${location.origin}/#token=${encodeURIComponent(secret)}`} /></div>
        <div className={styles.actions}><Button variant="primary" onClick={onClose}>Done</Button></div>
      </div>
    </Dialog>
  );
}
