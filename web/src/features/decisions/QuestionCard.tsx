import { MessageCircleQuestion } from "lucide-react";
import { useState } from "react";
import { graphql, useAction } from "../../api";
import type { QuestionCardFragment } from "../../gql/graphql";
import { Button, Form, Input } from "../../ui";
import { Prose } from "../transcript/Prose";
import { ConversationLink, DecisionCard, Expiry } from "./DecisionCard";
import styles from "./Decisions.module.css";

graphql(`
  fragment QuestionCard on Question {
    id
    text
    options
    status
    expiresAt
    run { id agent { id name } conversation { id title } }
  }
`);

const AnswerMutation = graphql(`
  mutation DecisionAnswer($id: ID!, $answer: String!) {
    answerQuestion(id: $id, answer: $answer) { id }
  }
`);

export function QuestionCard({ question, linked }: { question: QuestionCardFragment; linked?: boolean }) {
  const { run, pending } = useAction(AnswerMutation);
  const [own, setOwn] = useState("");
  const answer = (text: string) => void run({ id: question.id, answer: text });
  return (
    <DecisionCard
      icon={MessageCircleQuestion}
      title={`${question.run.agent.name} has a question`}
      open={question.status === "PENDING"}
      aside={<>{linked && <ConversationLink conversation={question.run.conversation} />}<Expiry at={question.expiresAt} /></>}
      actions={
        <>
          {question.options.length > 0 && (
            <div className="row">
              {question.options.map((option, index) => <Button key={index} className={styles.option} disabled={pending} onClick={() => answer(option)}>{option}</Button>)}
            </div>
          )}
          <Form className={styles.answer} onSubmit={() => answer(own)}>
            <Input label="Your answer" hideLabel required className="grow" placeholder={question.options.length > 0 ? "Or another answer" : "Your answer"} value={own} onValue={setOwn} />
            <Button type="submit" variant="primary" pending={pending}>Answer</Button>
          </Form>
        </>
      }
    >
      <Prose text={question.text} />
    </DecisionCard>
  );
}
