import { Link } from "react-router";
import { graphql, useWorkspace } from "../../api";
import type { RunFactsFragment, UsageFactsFragment as Usage } from "../../gql/graphql";
import { Badge, formatCost, formatDateTime, formatMoney, humanize, KeyValue, Panel } from "../../ui";
import { adapterNames, keySources, took } from "./words";

graphql(`
  fragment UsageFacts on Usage { inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced }
`);
graphql(`
  fragment RunFacts on Run {
    id status liveness mode adapter model sandbox keySource startedAt endedAt capMicros capTokens
    agent { id name }
    usage { ...UsageFacts }
    totalUsage { ...UsageFacts }
  }
`);

export const tokensOf = (usage: Usage) => usage.inputTokens + usage.outputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
const count = (tokens: number) => tokens.toLocaleString("en-US");

/** `total` is shown too if it is more than `own`. */
export function UsagePanel({ own, total }: { own: Usage; total?: { label: string; usage: Usage } }) {
  const more = total && tokensOf(total.usage) > tokensOf(own) && total;
  return (
    <Panel title="Usage">
      <KeyValue
        facts={{
          [more ? "Own cost" : "Cost"]: <strong>{formatCost(own)}</strong>,
          "Input tokens": count(own.inputTokens),
          "Output tokens": count(own.outputTokens),
          "Cache reads": own.cacheReadTokens > 0 && count(own.cacheReadTokens),
          "Cache writes": own.cacheWriteTokens > 0 && count(own.cacheWriteTokens),
          ...(more && { [more.label]: <><strong>{formatCost(more.usage)}</strong><br />{count(tokensOf(more.usage))} tokens</> }),
        }}
      />
      {!(total?.usage ?? own).priced && <p className="small muted">A model has no known price, so its tokens are counted and its cost is not.</p>}
    </Panel>
  );
}

export function RunFacts({ run }: { run: RunFactsFragment }) {
  const { paths } = useWorkspace();
  return (
    <>
      <UsagePanel own={run.usage} total={{ label: "With subagents", usage: run.totalUsage }} />
      <Panel title="Details">
        <KeyValue
          facts={{
            Agent: <Link to={paths.agent(run.agent.id)}>{run.agent.name}</Link>,
            Status: humanize(run.status),
            Liveness: humanize(run.liveness),
            Mode: humanize(run.mode),
            Adapter: adapterNames[run.adapter],
            Model: run.model,
            Sandbox: run.sandbox === "NONE" ? <Badge tone="warning">None</Badge> : run.sandbox && humanize(run.sandbox),
            Key: run.keySource && keySources[run.keySource],
            Cap: [run.capMicros && formatMoney(run.capMicros), run.capTokens && `${count(run.capTokens)} tokens`].filter(Boolean).join(", "),
            Started: run.startedAt && formatDateTime(run.startedAt),
            Took: took(run),
            ID: <span className="mono">{run.id}</span>,
          }}
        />
      </Panel>
    </>
  );
}
