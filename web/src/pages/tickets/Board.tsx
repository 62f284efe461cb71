import { ArrowRightLeft, UserPlus } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { useWorkspace } from "../../api";
import type { TicketRowFragment as Ticket, TicketStatus as Status, TicketWhereInput } from "../../gql/graphql";
import { cx, humanize, IconButton, LoadMore, QueryState } from "../../ui";
import { useTickets } from "./data";
import { AssignDialog, MoveDialog } from "./moves";
import { movesFrom, TicketStatus } from "./status";
import styles from "./Tickets.module.css";

/** The two rare endings share a lane, so that the board fits a laptop. */
const lanes: Status[][] = [["OPEN"], ["BLOCKED"], ["IN_PROGRESS"], ["IN_REVIEW"], ["DONE"], ["FAILED", "CANCELLED"]];

/** A move that waits to be confirmed. Only assignment puts a ticket in progress. */
interface Move {
  ticket: Ticket;
  to?: Status;
}

/** The board holds the dialogs, since a card is unmounted when its ticket moves. */
export function Board({ where }: { where: TicketWhereInput }) {
  const [move, setMove] = useState<Move>();
  const [dragged, setDragged] = useState<Ticket>();
  const [followed, setFollowed] = useState<string>();
  const close = () => setMove(undefined);
  const start = (next: Move) => {
    setMove(next);
    setFollowed(next.ticket.id);
  };
  return (
    <div className={styles.board} role="group" aria-label="Board" tabIndex={0}>
      {lanes.map((lane) => (
        <div key={lane[0]} className={styles.lane}>
          {lane.map((status) => <Column key={status} {...{ status, where, dragged }} followed={move ? undefined : followed} onDrag={setDragged} onMove={start} />)}
        </div>
      ))}
      {move && (move.to === "IN_PROGRESS" ? <AssignDialog ticket={move.ticket} onClose={close} /> : <MoveDialog {...move} onClose={close} />)}
    </div>
  );
}

/** A card takes the keyboard's focus with it to its new column, unless the focus has gone elsewhere. */
function reclaimFocus(link: HTMLElement | null) {
  const card = link?.closest("li");
  const focused = document.activeElement?.closest("li");
  // The card in the old column may not have gone yet.
  const leftBehind = focused !== card && focused?.dataset.ticket === card?.dataset.ticket;
  if (leftBehind || document.activeElement === document.body) link?.focus({ preventScroll: true });
}

interface ColumnProps {
  status: Status;
  where: TicketWhereInput;
  dragged?: Ticket;
  /** The id of the ticket that was last moved. */
  followed?: string;
  onDrag: (ticket?: Ticket) => void;
  onMove: (move: Move) => void;
}

function Column({ status, where, dragged, followed, onDrag, onMove }: ColumnProps) {
  const { can, paths } = useWorkspace();
  const tickets = useTickets({ ...where, status }, 25);
  const dropped = dragged && dragged.status !== status && (status === "IN_PROGRESS" || movesFrom(dragged.status).includes(status)) ? dragged : undefined;
  return (
    <section
      aria-label={humanize(status)}
      className={cx(styles.column, dropped && styles.target)}
      onDragOver={dropped && ((event) => event.preventDefault())}
      onDrop={
        dropped &&
        ((event) => {
          event.preventDefault();
          onDrag();
          onMove({ ticket: dropped, to: status });
        })
      }
    >
      <h2><TicketStatus status={status} /> <span className="small muted">{tickets.totalCount}</span></h2>
      <QueryState query={tickets}>
        {(rows) => (
          <ul className={styles.cards}>
            {rows.map((ticket) => (
              <li key={ticket.id} data-ticket={ticket.id} className={styles.card} draggable={can("MEMBER")} onDragStart={() => onDrag(ticket)} onDragEnd={() => onDrag()}>
                <Link ref={ticket.id === followed ? reclaimFocus : undefined} draggable={false} to={paths.ticket(ticket.id)}>{ticket.title}</Link>
                {ticket.parent && <span className="small muted truncate">Part of {ticket.parent.title}</span>}
                <div className={styles.foot}>
                  <span className="grow small muted truncate">{ticket.assignee?.name ?? "Unassigned"}</span>
                  {can("MEMBER") && (
                    <>
                      <IconButton small icon={UserPlus} label={`Assign ${ticket.title}`} onClick={() => onMove({ ticket, to: "IN_PROGRESS" })} />
                      <IconButton small icon={ArrowRightLeft} label={`Move ${ticket.title}`} onClick={() => onMove({ ticket })} />
                    </>
                  )}
                </div>
              </li>
            ))}
          </ul>
        )}
      </QueryState>
      <LoadMore paged={tickets} />
    </section>
  );
}
