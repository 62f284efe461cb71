import { ChartColumn, Download } from "lucide-react";
import { Link } from "react-router";
import { graphql, query, toApiError, useLiveQuery, useWorkspace } from "../../api";
import type { SpendFiguresFragment as Row, SpendInput, SpendReportQuery } from "../../gql/graphql";
import { Button, Card, Disclosure, EmptyState, Filters, formatCost, formatMoney, formatTokens, Input, Notice, Panel, QueryState, Select, Table, toast, useNow, useParam, useSetParams } from "../../ui";
import { AgentFilter } from "../agents/choices";
import { tokensOf } from "../runs/RunFacts";
import { Chart } from "./Chart";
import { daysOf, periods, spanOf } from "./period";
import styles from "./Spend.module.css";
import { stacksOf } from "./stacks";

graphql(`
  fragment SpendFigures on SpendRow { day agentID agentName model requests estimatedMicros cacheHitRate usage { ...UsageFacts } }
`);
const ReportQuery = graphql(`
  query SpendReport($daily: SpendInput!, $whole: SpendInput!) {
    daily: spend(input: $daily) { from to rows { ...SpendFigures } }
    whole: spend(input: $whole) { total { ...SpendFigures } rows { ...SpendFigures } }
  }
`);
const CsvQuery = graphql(`
  query SpendCsv($input: SpendInput!) { spend(input: $input) { from to csv } }
`);

async function download(input: SpendInput) {
  try {
    const { from, to, csv } = (await query(CsvQuery, { input })).spend;
    const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: `spend-${from}-to-${to}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (thrown) {
    toast(toApiError(thrown).message, "danger");
  }
}

export function Report() {
  const { workspaceID } = useWorkspace();
  const setParams = useSetParams();
  const period = useParam("period", periods.map(({ value }) => value)).value;
  const from = useParam("from");
  const to = useParam("to");
  const agent = useParam("agent");
  const by = useParam("by", ["model"]);
  const measure = useParam("measure", ["tokens"]);
  const now = useNow(60_000);

  const span = period === "custom" ? { from: from.value, to: to.value } : spanOf(period, now);
  const whole: SpendInput = { workspaceID, from: span.from || null, to: span.to || null, agentID: agent.value || null, groupBy: [by.value ? "MODEL" : "AGENT"] };
  const daily: SpendInput = { ...whole, groupBy: ["DAY", by.value ? "MODEL" : "AGENT"] };
  const result = useLiveQuery(ReportQuery, { daily, whole }, ["AGENT_RUN_COMPLETED"]);

  return (
    <>
      <Filters>
        <Select label="Period" hideLabel options={periods} value={period} onValue={(period) => setParams({ period, ...(period === "custom" ? span : { from: "", to: "" }) })} />
        {period === "custom" && (
          <>
            {/* Uncontrolled, since the address lags behind typing. */}
            <Input label="First day" hideLabel type="date" defaultValue={from.value} onValue={from.onValue} />
            <Input label="Last day" hideLabel type="date" defaultValue={to.value} onValue={to.onValue} />
          </>
        )}
        <AgentFilter {...agent} />
        <Select label="Stack by" hideLabel options={[{ value: "", label: "By agent" }, { value: "model", label: "By model" }]} {...by} />
        <Select label="Measure" hideLabel options={[{ value: "", label: "Cost" }, { value: "tokens", label: "Tokens" }]} {...measure} />
        <Button icon={Download} onClick={() => void download(daily)}>CSV</Button>
      </Filters>
      <QueryState query={result}>
        {(report) =>
          report.daily.rows.length === 0 ? (
            <EmptyState icon={ChartColumn} title="Nothing was used in this period">Each model request of a run is counted here.</EmptyState>
          ) : (
            <Figures report={report} group={by.value ? "Model" : "Agent"} tokens={measure.value === "tokens"} />
          )
        }
      </QueryState>
    </>
  );
}

const nameOf = (row: Row) => row.agentName ?? (row.model || "Unknown");
const keyOf = (row: Row) => row.agentID ?? row.model ?? "";
const figures = [
  { header: "Cost", numeric: true, cell: (row: Row) => formatCost(row.usage) },
  { header: "Tokens", numeric: true, cell: (row: Row) => formatTokens(tokensOf(row.usage)) },
  { header: "Requests", numeric: true, cell: (row: Row) => row.requests.toLocaleString("en-US") },
  { header: "Cache hit rate", numeric: true, cell: (row: Row) => `${Math.round(row.cacheHitRate * 100)}%` },
];

function Figures({ report: { daily, whole }, group, tokens }: { report: SpendReportQuery; group: string; tokens: boolean }) {
  const { paths } = useWorkspace();
  const { total } = whole;
  const [cost, rest] = formatCost(total.usage).split(" + ");
  const amounts = daily.rows.map((row) => ({ day: row.day ?? "", key: keyOf(row), label: nameOf(row), value: tokens ? tokensOf(row.usage) : row.usage.costMicros }));
  const stacks = stacksOf(daysOf(daily), amounts);
  const title = `${tokens ? "Tokens" : "Cost"} by day and ${group.toLowerCase()}`;
  const name = { header: group, cell: (row: Row) => (row.agentID ? <Link to={paths.agent(row.agentID)}>{nameOf(row)}</Link> : nameOf(row)) };
  return (
    <>
      <dl className={styles.stats}>
        <Card><dt>Cost</dt><dd>{cost} {rest && <span className="small muted">+ {rest}</span>}</dd></Card>
        {figures.slice(1).map(({ header, cell }) => <Card key={header}><dt>{header}</dt><dd>{cell(total)}</dd></Card>)}
      </dl>
      {!total.usage.priced && (
        <Notice tone="warning"><p>A model has no known price, so the cost and the budgets leave it out. The server owner can set one under <Link to={paths.settings("providers")}>Providers</Link>.</p></Notice>
      )}
      {total.estimatedMicros > 0 && <Notice>{formatMoney(total.estimatedMicros)} of this is the worst case of requests whose usage never came.</Notice>}
      <Panel title={title}>
        {stacks.series.length > 0 ? (
          <Chart label={`${title}, from ${daily.from} to ${daily.to}. The same figures follow as a table.`} stacks={stacks} format={tokens ? formatTokens : formatMoney} />
        ) : (
          <EmptyState title="Nothing to draw">{!tokens && "No cost is known for this period. Measure tokens instead."}</EmptyState>
        )}
        <Disclosure summary="The days as a table">
          <Table label={title} rows={daily.rows} rowKey={(row) => `${row.day ?? ""} ${keyOf(row)}`} columns={[{ header: "Day", cell: (row) => row.day }, name, ...figures]} />
        </Disclosure>
      </Panel>
      <Table label={`Totals by ${group.toLowerCase()}`} rows={whole.rows} rowKey={keyOf} columns={[name, ...figures]} />
    </>
  );
}
