import { graphql, useLiveQuery, usePoll } from "../../api";
import { Badge, Card, CodeBlock, Disclosure, EmptyState, plural, QueryState } from "../../ui";

const PromptQuery = graphql(`
  query RunPrompt($runID: ID!) { run(id: $runID) { id prompt { label text stable } } }
`);

export function Prompt({ runID, running }: { runID: string; running: boolean }) {
  const result = useLiveQuery(PromptQuery, { runID }, ["AGENT_RUN_STARTED", "AGENT_RUN_COMPLETED"]);
  usePoll(result, running && result.data?.run?.prompt.length === 0);
  return (
    <QueryState query={{ ...result, data: result.data && (result.data.run?.prompt ?? []) }} empty={<EmptyState title="No prompt">It is recorded when a run starts.</EmptyState>}>
      {(sections) => (
        <>
          <p className="muted">Exactly what the agent was told, in order, less any secret. The system prompt's sections stay the same from run to run.</p>
          <Card>
            {sections.map(({ label, text, stable }, index) => (
              <Disclosure
                key={index}
                defaultOpen={label === "Task"}
                summary={
                  <>
                    <span className="truncate">{label}</span>
                    {stable && <Badge>System</Badge>}
                    <span className="grow small muted numeric">{plural(text.length, "character")}</span>
                  </>
                }
              >
                <CodeBlock code={text} wrap maxHeight={480} />
              </Disclosure>
            ))}
          </Card>
        </>
      )}
    </QueryState>
  );
}
