import { useState } from "react";
import { graphql, nodes, useAction, useWorkspace } from "../../api";
import type { GoalStatus } from "../../gql/graphql";
import { Badge, Button, Confirm, formatCost, formatDuration, formatMoney, formatTokens, FormDialog, humanize, Input, Section, type Tone } from "../../ui";
import styles from "./Conversation.module.css";
import type { Conversation } from "./data";

const PauseMutation = graphql(`
  mutation ConversationPauseGoal($id: ID!) {
    pauseGoal(id: $id) { id }
  }
`);

const ResumeMutation = graphql(`
  mutation ConversationResumeGoal($id: ID!) {
    resumeGoal(id: $id) { id }
  }
`);

const CancelMutation = graphql(`
  mutation ConversationCancelGoal($id: ID!) {
    cancelGoal(id: $id) { id }
  }
`);

const TopUpMutation = graphql(`
  mutation ConversationTopUpGoal($id: ID!, $cents: Int, $tokens: Int64) {
    topUpGoal(id: $id, cents: $cents, tokens: $tokens) { id }
  }
`);

type Goal = NonNullable<NonNullable<NonNullable<Conversation["goals"]["edges"]>[number]>["node"]>;

const tones: Record<GoalStatus, Tone> = { ACTIVE: "info", PAUSED: "warning", MET: "success", EXHAUSTED: "warning", FAILED: "danger", CANCELLED: "neutral" };

export function Goals({ conversation }: { conversation: Conversation }) {
  const goals = nodes(conversation.goals).toReversed();
  if (goals.length === 0) return null;
  return <Section title="Goals">{goals.map((goal) => <GoalItem key={goal.id} goal={goal} />)}</Section>;
}

function GoalItem({ goal }: { goal: Goal }) {
  const { can } = useWorkspace();
  const pause = useAction(PauseMutation);
  const resume = useAction(ResumeMutation);
  const cancel = useAction(CancelMutation, { inline: true });
  const [dialog, setDialog] = useState<"cancel" | "topUp">();
  const { id, status } = goal;
  const facts = [
    `${formatCost(goal.usage)} of ${formatMoney(goal.budgetCents * 10_000)}`,
    goal.tokenCap && `at most ${formatTokens(goal.tokenCap)} tokens`,
    goal.everySeconds > 0 && `every ${formatDuration(goal.everySeconds * 1000)}`,
  ];

  return (
    <div className={styles.goal}>
      <div className="row">
        <span className="grow truncate small muted">{humanize(goal.kind)} of {goal.agent.name}</span>
        <Badge tone={tones[status]}>{humanize(status)}</Badge>
      </div>
      <p className={styles.clamped} title={goal.text.slice(0, 2000)}>{goal.text}</p>
      <p className="small muted">{facts.filter(Boolean).join(" · ")}</p>
      {goal.reason && <p className="small muted">{goal.reason}</p>}
      {can("MEMBER") && status !== "MET" && status !== "CANCELLED" && (
        <div className="row">
          <Button small pending={pause.pending || resume.pending} onClick={() => void (status === "ACTIVE" ? pause : resume).run({ id })}>{status === "ACTIVE" ? "Pause" : "Resume"}</Button>
          <Button small onClick={() => setDialog("topUp")}>Top up</Button>
          <Button small onClick={() => setDialog("cancel")}>Cancel</Button>
        </div>
      )}
      {dialog === "topUp" && <TopUp goal={goal} onClose={() => setDialog(undefined)} />}
      {dialog === "cancel" && (
        <Confirm title="Cancel this goal?" submitLabel="End the goal" error={cancel.error} onSubmit={() => cancel.run({ id })} onClose={() => setDialog(undefined)}>
          Its running segment is stopped, and it cannot be resumed. The work so far stays.
        </Confirm>
      )}
    </div>
  );
}

function TopUp({ goal: { id, tokenCap }, onClose }: { goal: Goal; onClose: () => void }) {
  const topUp = useAction(TopUpMutation, { inline: true });
  const [dollars, setDollars] = useState("");
  const [tokens, setTokens] = useState("");
  const submit = () => topUp.run({ id, cents: dollars ? Math.round(Number(dollars) * 100) : null, tokens: tokens ? Number(tokens) : null });
  return (
    <FormDialog title="Top up the goal" submitLabel="Top up" error={topUp.error} onSubmit={submit} onClose={onClose}>
      <Input label="Dollars to add" type="number" min={0.01} max={1_000_000} step={0.01} required={!tokens} value={dollars} onValue={setDollars} />
      {Boolean(tokenCap) && <Input label="Tokens to add" type="number" min={1} max={1e12} value={tokens} onValue={setTokens} />}
    </FormDialog>
  );
}
