import { ArrowRightLeft, FileDiff, Pencil, Plus, SquareKanban, UserPlus } from "lucide-react";
import { Link } from "react-router";
import { graphql, nodes, useLiveQuery, useRouteID, useWorkspace } from "../../api";
import { DiffView } from "../../features/diff";
import { CheckResults } from "../../features/results";
import { Prose } from "../../features/transcript/Prose";
import type { TicketPageQuery, TicketStatus as Status } from "../../gql/graphql";
import { ButtonLink, Card, EmptyState, KeyValue, Opener, Page, PageHeader, Panel, QueryState, RelativeTime, Remove, Split, Tabs, useParam } from "../../ui";
import { UsagePanel } from "../runs/RunFacts";
import { RunList } from "../runs/RunList";
import { AssignDialog, MoveDialog } from "./moves";
import { TicketStatus } from "./status";
import { EditTicket, NewTicket } from "./TicketDialog";
import { TicketList } from "./TicketList";
import styles from "./Tickets.module.css";

const TicketQuery = graphql(`
  query TicketPage($id: ID!) {
    ticket(id: $id) {
      ...TicketRow
      body result endedAt
      space { id name }
      conversation { id }
      createdBy { id name }
      createdByAgent { id name }
      blockers(first: 100) { edges { node { id title status } } }
      blocks(first: 100) { edges { node { id title status } } }
      children(first: 1) { totalCount }
      runs(first: 1) { totalCount }
      usage { ...UsageFacts }
      totalUsage { ...UsageFacts }
      checkResults { ...CheckResultRow }
    }
  }
`);
const DiffQuery = graphql(`
  query TicketDiff($id: ID!) { ticket(id: $id) { id diff { ...DiffView } } }
`);
const Delete = graphql(`
  mutation TicketDelete($id: ID!) { deleteTicket(id: $id) }
`);

type Ticket = NonNullable<TicketPageQuery["ticket"]>;

export default function TicketPage() {
  const { paths } = useWorkspace();
  const result = useLiveQuery(TicketQuery, { id: useRouteID() }, ["TICKET_CHANGED", "AGENT_RUN_STARTED", "AGENT_RUN_COMPLETED"]);
  return (
    <Page>
      <QueryState query={result}>
        {({ ticket }) =>
          ticket ? <TicketView key={ticket.id} ticket={ticket} /> : <EmptyState icon={SquareKanban} title="This ticket was deleted, or never existed" action={<ButtonLink to={paths.tickets}>Go to the board</ButtonLink>} />
        }
      </QueryState>
    </Page>
  );
}

function TicketView({ ticket }: { ticket: Ticket }) {
  const { can, paths } = useWorkspace();
  const { id, title, body, parent } = ticket;
  const tab = useParam("tab", ["children", "changes"]);
  const tabs = [
    { value: "", label: "Runs", count: ticket.runs.totalCount },
    { value: "children", label: "Children", count: ticket.children.totalCount },
    { value: "changes", label: "Changes" },
  ] as const;
  const actions = (
    <>
      <Opener label="Assign" icon={UserPlus}>{(close) => <AssignDialog ticket={ticket} onClose={close} />}</Opener>
      <Opener label="Move" icon={ArrowRightLeft}>{(close) => <MoveDialog ticket={ticket} onClose={close} />}</Opener>
      <Opener label="Edit" icon={Pencil}>{(close) => <EditTicket id={id} present={{ title, body, parent: parent ? [parent] : [], blockers: nodes(ticket.blockers) }} onClose={close} />}</Opener>
      <Remove name="this ticket" mutation={Delete} id={id}>Its conversation stays. This is refused while it has children, blocks an open ticket or is in progress.</Remove>
    </>
  );
  return (
    <>
      <PageHeader title={title} back={{ to: paths.tickets, label: "Tickets" }} badge={<TicketStatus status={ticket.status} />} actions={can("MEMBER") && actions} />
      <Split aside={<Facts ticket={ticket} />}>
        {body && <Card><Prose text={body} /></Card>}
        {ticket.result && <Panel title={ticket.status === "FAILED" ? "Why it failed" : "Result"}><Prose text={ticket.result} /></Panel>}
        <CheckResults results={ticket.checkResults} />
        <Tabs label="The ticket's work" tabs={tabs} {...tab}>
          {tab.value === "" && <RunList brief where={{ ticketID: id }} empty={<p className="muted">No agent has been woken for it yet.</p>} />}
          {tab.value === "children" && (
            <>
              <TicketList where={{ parentID: id }} empty="No ticket is part of it." />
              {can("MEMBER") && !ticket.endedAt && <div><Opener label="Add a child" icon={Plus}>{(close) => <NewTicket parent={ticket} onClose={close} />}</Opener></div>}
            </>
          )}
          {tab.value === "changes" && <Changes id={id} />}
        </Tabs>
      </Split>
    </>
  );
}

function Changes({ id }: { id: string }) {
  return (
    <QueryState query={useLiveQuery(DiffQuery, { id }, ["AGENT_RUN_COMPLETED"])}>
      {({ ticket }) => (ticket?.diff ? <DiffView diff={ticket.diff} /> : <EmptyState icon={FileDiff} title="No changes before its first run" />)}
    </QueryState>
  );
}

function Facts({ ticket }: { ticket: Ticket }) {
  const { paths } = useWorkspace();
  const { assignee, parent, conversation } = ticket;
  return (
    <>
      <Panel title="Details">
        <KeyValue
          facts={{
            Agent: assignee ? <Link to={paths.agent(assignee.id)}>{assignee.name}</Link> : "Unassigned",
            "Part of": parent && <Link to={paths.ticket(parent.id)}>{parent.title}</Link>,
            "Worked on in": conversation && <Link to={paths.conversation(conversation.id)}>Its conversation</Link>,
            Space: ticket.space?.name,
            "Made by": (ticket.createdByAgent ?? ticket.createdBy)?.name,
            Made: <RelativeTime time={ticket.createdAt} />,
            Ended: ticket.endedAt && <RelativeTime time={ticket.endedAt} />,
          }}
        />
      </Panel>
      <Related title="Blocked by" tickets={nodes(ticket.blockers)} />
      <Related title="Blocks" tickets={nodes(ticket.blocks)} />
      <UsagePanel own={ticket.usage} total={{ label: "With children", usage: ticket.totalUsage }} />
    </>
  );
}

function Related({ title, tickets }: { title: string; tickets: { id: string; title: string; status: Status }[] }) {
  const { paths } = useWorkspace();
  if (tickets.length === 0) return null;
  return (
    <Panel title={title}>
      {tickets.map(({ id, title, status }) => (
        <div key={id} className={styles.picked}>
          <Link className="grow" to={paths.ticket(id)}>{title}</Link>
          <TicketStatus status={status} />
        </div>
      ))}
    </Panel>
  );
}
