import { Plus, X } from "lucide-react";
import { useRef, useState } from "react";
import { Button, IconButton, Input, useSettled } from "../../ui";
import { useTickets } from "./data";
import styles from "./Tickets.module.css";

export interface Picked {
  id: string;
  title: string;
}

interface PickerProps {
  label: string;
  /** The ticket that is being edited. */
  except?: string;
  single?: boolean;
  value: Picked[];
  onValue: (tickets: Picked[]) => void;
}

/** Finds tickets by title, since a workspace may have thousands. */
export function TicketPicker({ label, except, single, value, onValue }: PickerProps) {
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const search = useSettled(text.trim());
  const taken = [...value.map(({ id }) => id), ...(except ? [except] : [])];
  const { data: matches, error } = useTickets(search && text ? { titleContainsFold: search, idNotIn: taken } : null, 6);

  function change(tickets: Picked[]) {
    onValue(tickets);
    setText("");
    input.current?.focus();
  }
  const pick = (ticket: Picked) => change(single ? [ticket] : [...value, ticket]);

  return (
    <div className={styles.picker}>
      <Input
        ref={input}
        label={label}
        placeholder="Search titles"
        maxLength={200}
        value={text}
        onValue={setText}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          if (matches?.[0] && search === text.trim()) pick(matches[0]);
        }}
      />
      <p role="status" className="small muted">{error?.message ?? (matches?.length === 0 && "No other ticket has that in its title.")}</p>
      {matches?.map((ticket) => (
        <Button key={ticket.id} small variant="ghost" icon={Plus} className={styles.match} onClick={() => pick(ticket)}><span className="truncate">{ticket.title}</span></Button>
      ))}
      {value.map(({ id, title }) => (
        <div key={id} className={styles.picked}>
          <span className="grow truncate">{title}</span>
          <IconButton small icon={X} label={`Remove ${title}`} onClick={() => change(value.filter((other) => other.id !== id))} />
        </div>
      ))}
    </div>
  );
}
