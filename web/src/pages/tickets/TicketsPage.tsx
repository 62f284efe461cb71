import { Plus, SquareKanban } from "lucide-react";
import { useState } from "react";
import { useWorkspace } from "../../api";
import { EmptyState, Filters, Input, Opener, Page, PageHeader, QueryState, useParam, useSettled } from "../../ui";
import { AgentFilter } from "../agents/choices";
import { Board } from "./Board";
import { useTickets } from "./data";
import { NewTicket } from "./TicketDialog";

export default function TicketsPage() {
  const { can } = useWorkspace();
  const agent = useParam("agent");
  const [text, setText] = useState("");
  const search = useSettled(text.trim());
  const any = useTickets({}, 1);
  return (
    <Page width="wide">
      <PageHeader
        title="Tickets"
        description="Assigning a ticket wakes its agent, once its blockers are done."
        actions={can("MEMBER") && <Opener label="New ticket" icon={Plus} variant="primary">{(close) => <NewTicket onClose={close} />}</Opener>}
      />
      <QueryState query={any} empty={<EmptyState icon={SquareKanban} title="No tickets yet">A ticket is a piece of work that an agent does in a conversation of its own.</EmptyState>}>
        {() => (
          <div className="stack">
            <Filters>
              <Input label="Search titles" hideLabel type="search" maxLength={200} placeholder="Search titles" value={text} onValue={setText} />
              <AgentFilter {...agent} />
            </Filters>
            <Board where={{ assigneeID: agent.value || null, titleContainsFold: search || null }} />
          </div>
        )}
      </QueryState>
    </Page>
  );
}
