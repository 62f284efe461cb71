import { Workflow } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { graphql, useAction, useWorkspace } from "../../api";
import { CodeBlock, Input } from "../../ui";
import { Prose } from "../transcript/Prose";
import { DecisionCard, YesNo } from "./DecisionCard";

const DecideMutation = graphql(`
  mutation DecisionStep($id: ID!, $approve: Boolean!, $note: String) {
    decideStep(id: $id, approve: $approve, note: $note) { id }
  }
`);

interface StepCardProps {
  step: { id: string; key: string; status: string; inputs?: unknown };
  /** What the step's definition asks. */
  message?: string | null;
  /** If given, the card leads to it. */
  pipelineRun?: { id: string; name: string };
}

export function StepCard({ step, message, pipelineRun }: StepCardProps) {
  const { paths } = useWorkspace();
  const decide = useAction(DecideMutation);
  const [note, setNote] = useState("");
  return (
    <DecisionCard
      icon={Workflow}
      title={`The step “${step.key}” needs approval`}
      open={step.status === "WAITING"}
      aside={pipelineRun && <Link className="small truncate" to={paths.pipelineRun(pipelineRun.id)}>{pipelineRun.name}</Link>}
      actions={
        <>
          <Input label="Note" hideLabel placeholder="A note for later steps (optional)" value={note} onValue={setNote} />
          <YesNo no="Reject" decide={(approve) => decide.run({ id: step.id, approve, note: note || null })} />
        </>
      }
    >
      {message && <Prose text={message} />}
      {Object.keys(step.inputs ?? {}).length > 0 && <CodeBlock code={JSON.stringify(step.inputs, null, 2)} language="json" wrap maxHeight={240} />}
    </DecisionCard>
  );
}
