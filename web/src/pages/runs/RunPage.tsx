import { Activity, CircleStop, MessageSquare, Play, RotateCcw } from "lucide-react";
import { Link, useNavigate } from "react-router";
import { graphql, nodes, runChanges, useAction, useApprovals, useLiveQuery, usePoll, useRouteID, useWorkspace } from "../../api";
import { ApprovalCard, PlanCard, ProposalCard, QuestionCard } from "../../features/decisions";
import { RunDiff } from "../../features/diff";
import { CheckResults, Review } from "../../features/results";
import { RunTranscript } from "../../features/transcript";
import type { RunDetailFragment as Run } from "../../gql/graphql";
import { Button, ButtonLink, describeRun, EmptyState, formatDateTime, Notice, Page, PageHeader, QueryState, RelativeTime, RunStatus, Split, Tabs, useParam } from "../../ui";
import { Prompt } from "./Prompt";
import { RunFacts } from "./RunFacts";
import { RunTree } from "./RunTree";
import { Wake } from "./Wake";
import { withoutIDs } from "./words";

graphql(`
  fragment RunDetail on Run {
    id createdAt startedAt endedAt conversationID spawnedByID goalID continued waitingFor notBefore summary errorCode mode
    ...RunState
    ...RunWake
    ...RunFacts
    ...RunReview
    agent { id name }
    checkResults { ...CheckResultRow }
    questions(first: 20, where: { status: PENDING }) { edges { node { ...QuestionCard } } }
    plan { ...PlanCard }
    proposal { ...ProposalCard }
  }
`);
const RunQuery = graphql(`
  query RunPage($id: ID!) { run(id: $id) { ...RunDetail } }
`);
const Stop = graphql(`
  mutation RunPageStop($id: ID!) { stopRun(id: $id) { id } }
`);
const Resume = graphql(`
  mutation RunPageResume($id: ID!) { resumeRun(id: $id) { id } }
`);
const Retry = graphql(`
  mutation RunPageRetry($id: ID!) { retryRun(id: $id) { id } }
`);

const changes = [...runChanges, "PLAN_SUBMITTED", "PLAN_DECIDED", "ORCHESTRATION_CHANGED"] as const;

export default function RunPage() {
  const { paths } = useWorkspace();
  const result = useLiveQuery(RunQuery, { id: useRouteID() }, changes);
  usePoll(result, result.data?.run?.endedAt === null);
  return (
    <Page>
      <QueryState query={result}>
        {({ run }) =>
          run ? <RunView key={run.id} run={run} /> : <EmptyState icon={Activity} title="There is no such run" action={<ButtonLink to={paths.runs}>All runs</ButtonLink>}>Its conversation may have been deleted.</EmptyState>
        }
      </QueryState>
    </Page>
  );
}

function RunView({ run }: { run: Run }) {
  const { paths } = useWorkspace();
  const approvals = useApprovals().filter(({ runID }) => runID === run.id);
  return (
    <>
      <PageHeader
        title={`Run of ${run.agent.name}`}
        back={{ to: paths.runs, label: "Runs" }}
        badge={<RunStatus run={run} />}
        description={<>Woke <RelativeTime time={run.createdAt} /></>}
        actions={<Actions run={run} />}
      />
      <Outcome run={run} />
      <Split aside={<RunFacts run={run} />}>
        {approvals.map((approval) => <ApprovalCard key={approval.id} approval={approval} />)}
        {nodes(run.questions).map((question) => <QuestionCard key={question.id} question={question} />)}
        <Wake run={run} />
        {run.plan && <PlanCard plan={run.plan} />}
        {run.proposal && <ProposalCard proposal={run.proposal} />}
        <Review run={run} />
        <CheckResults results={run.checkResults} />
        <RunTree runID={run.id} />
        <Record run={run} />
      </Split>
    </>
  );
}

function Actions({ run: { id, ...run } }: { run: Run }) {
  const { can, paths } = useWorkspace();
  const navigate = useNavigate();
  const stop = useAction(Stop);
  const resume = useAction(Resume);
  const retry = useAction(Retry);
  async function again() {
    const retried = await retry.run({ id });
    if (retried) await navigate(paths.run(retried.retryRun.id));
  }
  const live = can("MEMBER") && !run.endedAt;
  return (
    <>
      <ButtonLink icon={MessageSquare} to={paths.conversation(run.conversationID)}>Conversation</ButtonLink>
      {live && run.paused && <Button icon={Play} pending={resume.pending} onClick={() => void resume.run({ id })}>Resume</Button>}
      {live && <Button variant="danger" icon={CircleStop} pending={stop.pending} onClick={() => void stop.run({ id })}>Stop</Button>}
      {can("MEMBER") && run.endedAt && !run.continued && !run.spawnedByID && !run.goalID && (
        <Button icon={RotateCcw} pending={retry.pending} onClick={() => void again()}>Retry</Button>
      )}
    </>
  );
}

const deliverables: Partial<Record<Run["mode"], string>> = { PLAN: "a plan", ORCHESTRATE: "a proposal" };

/** Says in words whatever is not plain progress or plain success. */
function Outcome({ run }: { run: Run }) {
  const { paths } = useWorkspace();
  const { tone, detail } = describeRun(run);
  if (!run.waitingFor && (tone === "success" || tone === "info")) return null;
  const waiting = run.waitingFor ? `It waits for ${withoutIDs(run.waitingFor).replace(/[^.?!]$/, "$&.")}` : undefined;
  const missing = run.liveness === "EMPTY" && deliverables[run.mode];
  return (
    <Notice tone={tone}>
      <p><strong>{missing ? `It ended without ${missing}, which its mode requires.` : (waiting ?? detail)}</strong></p>
      {run.status === "PENDING" && run.notBefore && <p>It starts no sooner than {formatDateTime(run.notBefore)}.</p>}
      {run.status === "ERROR" && run.endReason !== "STOPPED" && <p>{run.summary} {run.errorCode && <code>{run.errorCode}</code>}</p>}
      {run.continued && <p>Another run goes on with its work, in <Link to={paths.conversation(run.conversationID)}>the same conversation</Link>.</p>}
    </Notice>
  );
}

const tabs = [
  { value: "", label: "Transcript" },
  { value: "changes", label: "Changes" },
  { value: "prompt", label: "Prompt" },
] as const;

function Record({ run }: { run: Run }) {
  const tab = useParam("tab", ["changes", "prompt"]);
  return (
    <Tabs label="The run's record" tabs={tabs} {...tab}>
      {tab.value === "" && <RunTranscript runID={run.id} />}
      {tab.value === "changes" && <RunDiff runID={run.id} revertable />}
      {tab.value === "prompt" && <Prompt runID={run.id} running={!run.endedAt} />}
    </Tabs>
  );
}
