import { Activity, X } from "lucide-react";
import { useWorkspace } from "../../api";
import type { WakeReason } from "../../gql/graphql";
import { ButtonLink, EmptyState, enumOptions, Filters, orNone, Page, PageHeader, Select, useParam } from "../../ui";
import { AgentFilter } from "../agents/choices";
import { RunList } from "./RunList";
import { wakeReasons } from "./words";

const statuses = ["PENDING", "RUNNING", "COMPLETED", "ERROR"] as const;
const livenesses = ["ALIVE", "PRODUCTIVE", "COMPLETED", "BLOCKED", "EMPTY", "LOOPING", "STALLED", "FAILED", "DEAD"] as const;
const modes = ["CHAT", "PLAN", "REVIEW", "ORCHESTRATE"] as const;
const reasons = Object.keys(wakeReasons) as WakeReason[];

export default function RunsPage() {
  const { paths } = useWorkspace();
  const agent = useParam("agent");
  const status = useParam("status", statuses);
  const liveness = useParam("liveness", livenesses);
  const wake = useParam("wake", reasons);
  const mode = useParam("mode", modes);
  const where = { agentID: agent.value || null, status: status.value || null, liveness: liveness.value || null, wakeReason: wake.value || null, mode: mode.value || null };
  const filtered = Object.values(where).some(Boolean);

  return (
    <Page>
      <PageHeader title="Runs" description="Each time that an agent woke, and what came of it." />
      <div className="stack">
        <Filters>
          <AgentFilter {...agent} />
          <Select label="Status" hideLabel options={orNone("Any status", enumOptions(statuses))} {...status} />
          <Select label="Liveness" hideLabel options={orNone("Any liveness", enumOptions(livenesses))} {...liveness} />
          <Select label="Wake reason" hideLabel options={orNone("Any wake reason", reasons.map((value) => ({ value, label: wakeReasons[value] })))} {...wake} />
          <Select label="Mode" hideLabel options={orNone("Any mode", enumOptions(modes))} {...mode} />
          {filtered && <ButtonLink variant="ghost" icon={X} to={paths.runs}>Clear</ButtonLink>}
        </Filters>
        <RunList
          where={where}
          empty={
            filtered ? (
              <EmptyState icon={Activity} title="No run matches these filters" />
            ) : (
              <EmptyState icon={Activity} title="No runs yet" action={<ButtonLink to={paths.conversations}>Go to conversations</ButtonLink>}>
                An agent runs when it gets a message, a ticket or a pipeline's step.
              </EmptyState>
            )
          }
        />
      </div>
    </Page>
  );
}
