import { useState } from "react";
import { toApiError } from "../api/errors";
import { saveToken } from "../api/session";
import { Button, Form, Input, Notice, useTitle } from "../ui";
import icon from "./icon.svg";
import styles from "./Shell.module.css";

export function SignIn({ problem }: { problem: string | null }) {
  const [token, setToken] = useState("");
  const [message, setMessage] = useState(problem);
  const [pending, setPending] = useState(false);
  useTitle("Sign in");

  async function submit() {
    setPending(true);
    try {
      await saveToken(token.trim());
      location.reload();
    } catch (thrown) {
      setMessage(toApiError(thrown).message);
      setPending(false);
    }
  }

  return (
    <main className={styles.signIn}>
      <img src={icon} alt="" width={40} height={40} />
      <h1>Sign in to Rouse</h1>
      <p className="muted">
        Run <code>rouse console</code> in a terminal, and open the link that it prints. Or paste a token from the server's owner.
      </p>
      {message && <Notice tone="danger">{message}</Notice>}
      <Form onSubmit={submit}>
        <Input label="Token" type="password" autoComplete="off" autoFocus required value={token} onValue={setToken} hint="It stays in this browser until you sign out." />
        <Button type="submit" variant="primary" pending={pending}>Sign in</Button>
      </Form>
    </main>
  );
}
