import { graphql } from "../../api";
import type { StepDefinitionFragment } from "../../gql/graphql";
import { CodeBlock, formatDuration, humanize, KeyValue } from "../../ui";

graphql(`
  fragment StepDefinition on PipelineStep { key kind needs join if retries agent mode prompt script message timeoutSeconds inputs { name expression } }
`);

export function StepDefinition({ step }: { step: StepDefinitionFragment }) {
  const text = step.script ?? step.prompt ?? step.message;
  return (
    <div className="stack">
      <KeyValue
        facts={{
          Kind: humanize(step.kind),
          Agent: step.agent,
          Mode: step.mode && humanize(step.mode),
          After: step.needs.join(step.join === "ANY" ? " or " : " and "),
          "Only if": step.if && <code>{step.if}</code>,
          Retries: step.retries > 0 && step.retries,
          "Time limit": step.timeoutSeconds && formatDuration(step.timeoutSeconds * 1000),
          Inputs: step.inputs.length > 0 && step.inputs.map(({ name, expression }) => <p key={name}>{name} <code>{expression}</code></p>),
        }}
      />
      {text && <CodeBlock wrap maxHeight={240} code={text} language={step.script ? "bash" : undefined} />}
    </div>
  );
}
