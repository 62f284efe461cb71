import { ArrowUp, X } from "lucide-react";
import { useId, useState } from "react";
import { nodes, useAction, useLiveQuery, useWorkspace } from "../../api";
import { Badge, Button, Form, humanize, IconButton, Notice, Select } from "../../ui";
import { describeSending } from "./addressee";
import styles from "./Composer.module.css";
import { RosterQuery, SendMutation, UpdateSpaceMutation, type Conversation } from "./data";
import { attemptOf, draftName, loadDraft, saveDraft, type Draft } from "./draft";
import { MessageBox } from "./MessageBox";
import { hintOf, modes } from "./options";

export function Composer({ conversation, onSent }: { conversation: Conversation; onSent: () => void }) {
  const { workspaceID, viewer } = useWorkspace();
  const name = draftName(viewer.id, conversation.id);
  const [draft, setDraft] = useState(() => loadDraft(name));
  const [notice, setNotice] = useState<string | null>();
  const send = useAction(SendMutation, { inline: true });
  const updateSpace = useAction(UpdateSpaceMutation);
  const agents = nodes(useLiveQuery(RosterQuery, { workspaceID }).data?.workspace?.agents);
  const effectID = useId();

  function keep(next: Draft) {
    setDraft(next);
    saveDraft(name, next);
  }

  async function submit() {
    if (send.pending || draft.text.trim() === "") return;
    const attempt = attemptOf(draft);
    keep({ text: draft.text, attempt });
    setNotice(null);
    const sent = await send.run({ input: { conversationID: conversation.id, text: attempt.text, idempotencyKey: attempt.key } });
    if (!sent) return;
    // What was typed meanwhile stays. The page may have been left, so the stored draft is settled by itself.
    const remainder = ({ text }: Draft) => ({ text: text.startsWith(attempt.text) ? text.slice(attempt.text.length) : text });
    saveDraft(name, remainder(loadDraft(name)));
    setDraft(remainder);
    setNotice(sent.sendMessage.notice);
    onSent();
  }

  const lastSpeaker = nodes(conversation.lastReply)[0]?.agent;
  const effect = describeSending(draft.text, {
    agents,
    byDefault: lastSpeaker && lastSpeaker.status !== "ARCHIVED" ? lastSpeaker : conversation.space.agents[0],
    mode: conversation.mode,
    // A message does not wait for the next segment of a goal.
    runs: nodes(conversation.active)
      .filter(({ status, goalID }) => status === "RUNNING" || !goalID)
      .map((run) => ({ ...run, asking: nodes(run.questions).length > 0 })),
  });

  return (
    <div className={styles.composer}>
      <div role="status">
        {notice && (
          <Notice tone="neutral" action={<IconButton small icon={X} label="Dismiss the notice" onClick={() => setNotice(null)} />}>
            <p className={styles.notice} tabIndex={0}>{notice}</p>
          </Notice>
        )}
      </div>
      {send.error && (
        <Notice tone="danger">
          {send.error.retryable ? `${send.error.message} Your message is kept, and sending it again cannot double it.` : `Not sent: ${send.error.message}`}
        </Notice>
      )}
      <Form className={styles.form} onSubmit={submit}>
        <MessageBox
          aria-label="Message"
          aria-describedby={effectID}
          placeholder="Message, @agent or /command"
          autoFocus={!matchMedia("(pointer: coarse)").matches}
          value={draft.text}
          onValue={(text) => keep({ ...draft, text })}
        />
        <div className={styles.tools}>
          {conversation.ticketID || conversation.pipelineRunID ? (
            <Badge title="A ticket's or a step's conversation keeps its mode.">{humanize(conversation.mode)}</Badge>
          ) : (
            <Select
              label="Mode"
              hideLabel
              title={hintOf(modes, conversation.mode)}
              className={styles.mode}
              options={modes}
              value={conversation.mode}
              onValue={(mode) => void updateSpace.run({ id: conversation.space.id, input: { mode } })}
            />
          )}
          <span id={effectID} className="grow small muted">{effect}</span>
          <Button small type="submit" variant="primary" icon={ArrowUp} pending={send.pending} disabled={draft.text.trim() === ""}>Send</Button>
        </div>
      </Form>
    </div>
  );
}
