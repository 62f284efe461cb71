import { Plus, X } from "lucide-react";
import { useState } from "react";
import { useAction, useWorkspace } from "../../api";
import { Checkbox, cx, Form, IconButton, Input, Section } from "../../ui";
import styles from "./Conversation.module.css";
import { SendMutation, type Conversation } from "./data";

export function Todos({ conversation: { id, todos } }: { conversation: Conversation }) {
  const editable = useWorkspace().can("MEMBER");
  const send = useAction(SendMutation);
  const [text, setText] = useState("");
  // Items are named by their place, so a second edit must not overtake the first.
  const edit = async (command: string) => !send.pending && send.run({ input: { conversationID: id, text: `/todo ${command}` } });

  async function add() {
    if (text.trim() !== "" && (await edit(`add ${text}`))) setText("");
  }

  return (
    <Section title="To-do list">
      {todos.length === 0 && <p className="small muted">Nothing yet. Agents read and edit this list too.</p>}
      {todos.length > 0 && (
        <ul className={styles.todos}>
          {todos.map((todo, index) => (
            <li key={index}>
              <div className={cx("grow", todo.done && styles.done)}>
                <Checkbox label={todo.text} checked={todo.done} disabled={!editable} onValue={(done) => void edit(`${done ? "done" : "undo"} ${index + 1}`)} />
              </div>
              {editable && <IconButton small icon={X} label={`Remove item ${index + 1}`} onClick={() => void edit(`remove ${index + 1}`)} />}
            </li>
          ))}
        </ul>
      )}
      {editable && (
        <Form className={styles.inline} onSubmit={add}>
          <Input label="New item" hideLabel placeholder="Add an item" maxLength={500} className="grow" value={text} onValue={setText} />
          <IconButton type="submit" variant="secondary" icon={Plus} label="Add the item" />
        </Form>
      )}
    </Section>
  );
}
