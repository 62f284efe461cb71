import { ListChecks } from "lucide-react";
import { graphql, useAction } from "../../api";
import type { PlanCardFragment } from "../../gql/graphql";
import { Prose } from "../transcript/Prose";
import { ConversationLink, DecisionCard, Outcome, YesNo } from "./DecisionCard";
import styles from "./Decisions.module.css";

graphql(`
  fragment PlanCard on Plan {
    id
    goal
    status
    steps { key title detail dependsOn }
    decidedBy { id name }
    run { id agent { id name } }
    conversation { id title }
  }
`);

const ApproveMutation = graphql(`
  mutation DecisionApprovePlan($id: ID!) {
    approvePlan(id: $id) { id }
  }
`);

const RejectMutation = graphql(`
  mutation DecisionRejectPlan($id: ID!) {
    rejectPlan(id: $id) { id }
  }
`);

export function PlanCard({ plan, linked }: { plan: PlanCardFragment; linked?: boolean }) {
  const approve = useAction(ApproveMutation, { success: "Plan approved. Send a message to start the work." });
  const reject = useAction(RejectMutation);
  const numberOf = (key: string) => plan.steps.findIndex((step) => step.key === key) + 1;
  return (
    <DecisionCard
      icon={ListChecks}
      title={`Plan by ${plan.run.agent.name}`}
      open={plan.status === "PROPOSED"}
      aside={<>{linked && <ConversationLink conversation={plan.conversation} />}<Outcome status={plan.status} by={plan.decidedBy} /></>}
      actions={<YesNo no="Reject" decide={(yes) => (yes ? approve : reject).run({ id: plan.id })} />}
    >
      <Prose text={plan.goal} />
      <ol className={styles.steps}>
        {plan.steps.map(({ key, title, detail, dependsOn }) => (
          <li key={key}>
            <strong>{title}</strong> {dependsOn.length > 0 && <span className="small muted">after {dependsOn.map(numberOf).join(", ")}</span>}
            {detail && <div className="muted"><Prose text={detail} /></div>}
          </li>
        ))}
      </ol>
    </DecisionCard>
  );
}
