import { SquareKanban } from "lucide-react";
import { useWorkspace } from "../../api";
import { ButtonLink } from "../../ui";
import { DecisionCard } from "./DecisionCard";

/** An orchestration's step waits while its ticket is in review. Moving the ticket settles it, and `decideStep` cannot. */
export function ReviewCard({ ticket }: { ticket: { id: string; title: string } }) {
  const { paths } = useWorkspace();
  return (
    <DecisionCard open icon={SquareKanban} title={`The ticket “${ticket.title}” is in review`} actions={<div><ButtonLink to={paths.ticket(ticket.id)}>Open the ticket</ButtonLink></div>}>
      <p className="muted">Its orchestration waits until someone moves it on.</p>
    </DecisionCard>
  );
}
