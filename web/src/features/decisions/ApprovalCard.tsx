import { ShieldQuestion } from "lucide-react";
import { graphql, useAction } from "../../api";
import type { PendingApprovalFragment } from "../../gql/graphql";
import { CodeBlock } from "../../ui";
import { ConversationLink, DecisionCard, Expiry, YesNo } from "./DecisionCard";

const DecideMutation = graphql(`
  mutation DecisionApproval($id: ID!, $approve: Boolean!) {
    decideApproval(id: $id, approve: $approve) { id }
  }
`);

/** With `linked`, as on every card, it leads to where it was asked. */
export function ApprovalCard({ approval, linked }: { approval: PendingApprovalFragment; linked?: boolean }) {
  const decide = useAction(DecideMutation);
  return (
    <DecisionCard
      icon={ShieldQuestion}
      title={`${approval.run.agent.name} needs approval`}
      open={approval.status === "PENDING"}
      aside={<>{linked && <ConversationLink conversation={approval.run.conversation} />}<Expiry at={approval.expiresAt} /></>}
      actions={<YesNo no="Deny" decide={(approve) => decide.run({ id: approval.id, approve })} />}
    >
      {/* Nothing of what is approved may lie out of sight in a box of its own. */}
      <CodeBlock code={approval.summary} wrap />
      <p className="small muted">{approval.reason}</p>
    </DecisionCard>
  );
}
