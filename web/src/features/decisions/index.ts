export { ApprovalCard } from "./ApprovalCard";
export { PlanCard } from "./PlanCard";
export { ProposalCard } from "./ProposalCard";
export { QuestionCard } from "./QuestionCard";
export { ReviewCard } from "./ReviewCard";
export { StepCard } from "./StepCard";
