package domain

//go:generate go run ./enumgen

// Role is what a member may do in a workspace. Values are in rising order.
type Role string

const (
	RoleViewer Role = "VIEWER"
	RoleMember Role = "MEMBER"
	RoleAdmin  Role = "ADMIN"
	RoleOwner  Role = "OWNER"
)

// AgentRole selects an agent's built-in persona.
type AgentRole string

const (
	AgentGeneral  AgentRole = "GENERAL"
	AgentLead     AgentRole = "LEAD"
	AgentCoder    AgentRole = "CODER"
	AgentReviewer AgentRole = "REVIEWER"
	AgentQA       AgentRole = "QA"
)

// AgentStatus is where an agent is in its lifecycle.
type AgentStatus string

const (
	AgentActive   AgentStatus = "ACTIVE"
	AgentPaused   AgentStatus = "PAUSED"
	AgentArchived AgentStatus = "ARCHIVED"
)

// Adapter names the program that drives an agent.
type Adapter string

const (
	AdapterHarness    Adapter = "HARNESS"
	AdapterClaudeCode Adapter = "CLAUDE_CODE"
	AdapterACP        Adapter = "ACP"
)

// ProviderKind is the protocol that a model endpoint speaks.
type ProviderKind string

const (
	ProviderAnthropic ProviderKind = "ANTHROPIC"
	ProviderOpenAI    ProviderKind = "OPENAI"
	ProviderGemini    ProviderKind = "GEMINI"
	ProviderDemo      ProviderKind = "DEMO"
)

// Effort is how hard a model is asked to think.
type Effort string

const (
	EffortNone   Effort = "NONE"
	EffortLow    Effort = "LOW"
	EffortMedium Effort = "MEDIUM"
	EffortHigh   Effort = "HIGH"
)

// Mode decides what the runs of a space may do.
type Mode string

const (
	ModeChat        Mode = "CHAT"
	ModePlan        Mode = "PLAN"
	ModeReview      Mode = "REVIEW"
	ModeOrchestrate Mode = "ORCHESTRATE"
)

// WakeReason says why a run was dispatched.
type WakeReason string

const (
	WakeUserMessage    WakeReason = "USER_MESSAGE"
	WakeAssignment     WakeReason = "ASSIGNMENT"
	WakePipelineStep   WakeReason = "PIPELINE_STEP"
	WakeChildCompleted WakeReason = "CHILD_COMPLETED"
	WakeFollowUp       WakeReason = "FOLLOW_UP"
	WakeRecovery       WakeReason = "RECOVERY"
)

// RunStatus is where a run is in its lifecycle.
type RunStatus string

const (
	RunPending   RunStatus = "PENDING"
	RunRunning   RunStatus = "RUNNING"
	RunCompleted RunStatus = "COMPLETED"
	RunError     RunStatus = "ERROR"
)

// Liveness is what a run achieved, judged by what happened.
type Liveness string

const (
	LivenessAlive      Liveness = "ALIVE"
	LivenessProductive Liveness = "PRODUCTIVE"
	LivenessCompleted  Liveness = "COMPLETED"
	LivenessBlocked    Liveness = "BLOCKED"
	LivenessEmpty      Liveness = "EMPTY"
	LivenessLooping    Liveness = "LOOPING"
	LivenessFailed     Liveness = "FAILED"
	LivenessStalled    Liveness = "STALLED"
	LivenessDead       Liveness = "DEAD"
)

// ErrorFamily groups the failures that call for the same remedy.
type ErrorFamily string

const (
	FamilyTransientUpstream     ErrorFamily = "TRANSIENT_UPSTREAM"
	FamilySandboxInfrastructure ErrorFamily = "SANDBOX_INFRASTRUCTURE"
	FamilyBudgetExceeded        ErrorFamily = "BUDGET_EXCEEDED"
	FamilyProcessLost           ErrorFamily = "PROCESS_LOST"
	FamilySilentRun             ErrorFamily = "SILENT_RUN"
	FamilyUnknown               ErrorFamily = "UNKNOWN"
)

// EndReason says what ended a run.
type EndReason string

const (
	EndFinished EndReason = "FINISHED"
	EndStopped  EndReason = "STOPPED"
	EndFailed   EndReason = "FAILED"
	EndLost     EndReason = "LOST"
)

// SandboxBackend names what confines an agent's processes.
type SandboxBackend string

const (
	SandboxBubblewrap SandboxBackend = "BUBBLEWRAP"
	SandboxSeatbelt   SandboxBackend = "SEATBELT"
	SandboxNone       SandboxBackend = "NONE"
)

// WorktreeBackend names how worktrees are made.
type WorktreeBackend string

const (
	WorktreeReflink WorktreeBackend = "REFLINK"
	WorktreeClone   WorktreeBackend = "CLONE"
)

// Effect is a class of things that an action does.
type Effect string

const (
	EffectFileDelete        Effect = "FILE_DELETE"
	EffectWriteOutside      Effect = "FILE_WRITE_OUTSIDE_WORKTREE"
	EffectGitCommit         Effect = "GIT_COMMIT"
	EffectGitPush           Effect = "GIT_PUSH"
	EffectPRCreate          Effect = "PR_CREATE"
	EffectPRPublish         Effect = "PR_PUBLISH"
	EffectNetworkEgress     Effect = "NETWORK_EGRESS"
	EffectSecretAccess      Effect = "SECRET_ACCESS"
	EffectPackageInstall    Effect = "PACKAGE_INSTALL"
	EffectProcessSpawn      Effect = "PROCESS_SPAWN"
	EffectWorkspaceMutation Effect = "WORKSPACE_MUTATION"
)

// Decision is what a guardrail says of an action. Values are in rising order of strictness.
type Decision string

const (
	Allow  Decision = "ALLOW"
	Prompt Decision = "PROMPT"
	Deny   Decision = "DENY"
)

// Autonomy is how much a space's agents may do unasked.
type Autonomy string

const (
	ProposeOnly     Autonomy = "PROPOSE_ONLY"
	ActWithApproval Autonomy = "ACT_WITH_APPROVAL"
	ActFreely       Autonomy = "ACT_FREELY"
)

// ApprovalStatus is what became of a request for approval.
type ApprovalStatus string

const (
	ApprovalPending  ApprovalStatus = "PENDING"
	ApprovalApproved ApprovalStatus = "APPROVED"
	ApprovalDenied   ApprovalStatus = "DENIED"
	ApprovalExpired  ApprovalStatus = "EXPIRED"
)

// KeySource says where a run's model credential came from.
type KeySource string

const (
	KeyFromAdapter     KeySource = "ADAPTER_ENVIRONMENT"
	KeyFromCaller      KeySource = "CALLER"
	KeyFromStore       KeySource = "STORE"
	KeyFromEnvironment KeySource = "SERVER_ENVIRONMENT"
	KeyFromOwnLogin    KeySource = "OWN_LOGIN"
	NoKey              KeySource = "NONE"
)

// PlanStatus is what became of a plan.
type PlanStatus string

const (
	PlanProposed   PlanStatus = "PROPOSED"
	PlanApproved   PlanStatus = "APPROVED"
	PlanRejected   PlanStatus = "REJECTED"
	PlanSuperseded PlanStatus = "SUPERSEDED"
)

// OrchestrationStatus is what became of a proposed orchestration.
type OrchestrationStatus string

const (
	OrchestrationProposed   OrchestrationStatus = "PROPOSED"
	OrchestrationSuperseded OrchestrationStatus = "SUPERSEDED"
	OrchestrationRejected   OrchestrationStatus = "REJECTED"
	OrchestrationRunning    OrchestrationStatus = "RUNNING"
	OrchestrationCompleted  OrchestrationStatus = "COMPLETED"
	OrchestrationFailed     OrchestrationStatus = "FAILED"
	OrchestrationCancelled  OrchestrationStatus = "CANCELLED"
)

// Severity is how much a review's finding matters.
type Severity string

const (
	SeverityBlocker Severity = "BLOCKER"
	SeverityMajor   Severity = "MAJOR"
	SeverityMinor   Severity = "MINOR"
	SeverityNit     Severity = "NIT"
)

// ReviewVerdict is a review's conclusion.
type ReviewVerdict string

const (
	ReviewApprove        ReviewVerdict = "APPROVE"
	ReviewRequestChanges ReviewVerdict = "REQUEST_CHANGES"
	ReviewComment        ReviewVerdict = "COMMENT"
)

// QuestionStatus is what became of an agent's question.
type QuestionStatus string

const (
	QuestionPending  QuestionStatus = "PENDING"
	QuestionAnswered QuestionStatus = "ANSWERED"
	QuestionExpired  QuestionStatus = "EXPIRED"
)

// CheckpointReason says why a checkpoint was taken.
type CheckpointReason string

const (
	CheckpointFound  CheckpointReason = "FOUND"
	CheckpointTurn   CheckpointReason = "TURN"
	CheckpointRunEnd CheckpointReason = "RUN_END"
	CheckpointRevert CheckpointReason = "REVERT"
)

// Enforcement is what a budget policy does about its ceiling.
type Enforcement string

const (
	EnforcementReact Enforcement = "REACT"
	EnforcementGate  Enforcement = "GATE"
)

// IncidentLevel is which threshold of a budget was crossed.
type IncidentLevel string

const (
	IncidentWarning IncidentLevel = "WARNING"
	IncidentHard    IncidentLevel = "HARD"
)

// GoalKind says what ends a goal.
type GoalKind string

const (
	KindGoal GoalKind = "GOAL"
	KindLoop GoalKind = "LOOP"
)

// GoalStatus is where a goal is in its lifecycle.
type GoalStatus string

const (
	GoalActive    GoalStatus = "ACTIVE"
	GoalPaused    GoalStatus = "PAUSED"
	GoalMet       GoalStatus = "MET"
	GoalExhausted GoalStatus = "EXHAUSTED"
	GoalFailed    GoalStatus = "FAILED"
	GoalCancelled GoalStatus = "CANCELLED"
)

// SpendKey is something that spend can be grouped by.
type SpendKey string

const (
	SpendByDay          SpendKey = "DAY"
	SpendByAgent        SpendKey = "AGENT"
	SpendByModel        SpendKey = "MODEL"
	SpendByConversation SpendKey = "CONVERSATION"
)

// TicketStatus is where a ticket is in its lifecycle.
type TicketStatus string

const (
	TicketOpen       TicketStatus = "OPEN"
	TicketInProgress TicketStatus = "IN_PROGRESS"
	TicketBlocked    TicketStatus = "BLOCKED"
	TicketInReview   TicketStatus = "IN_REVIEW"
	TicketDone       TicketStatus = "DONE"
	TicketFailed     TicketStatus = "FAILED"
	TicketCancelled  TicketStatus = "CANCELLED"
)

// ScheduleKind says who set a schedule, and whether it repeats.
type ScheduleKind string

const (
	ScheduleFollowUp  ScheduleKind = "FOLLOW_UP"
	ScheduleHeartbeat ScheduleKind = "HEARTBEAT"
)

// StepKind is what a pipeline's step does.
type StepKind string

const (
	StepAgent    StepKind = "AGENT"
	StepScript   StepKind = "SCRIPT"
	StepApproval StepKind = "APPROVAL"
	StepTicket   StepKind = "TICKET"
)

// Join says how many of the steps before it a step waits for.
type Join string

const (
	JoinAll Join = "ALL"
	JoinAny Join = "ANY"
)

// StepStatus is where a step of a pipeline run is in its lifecycle.
type StepStatus string

const (
	StepPending   StepStatus = "PENDING"
	StepRunning   StepStatus = "RUNNING"
	StepWaiting   StepStatus = "WAITING"
	StepCompleted StepStatus = "COMPLETED"
	StepFailed    StepStatus = "FAILED"
	StepSkipped   StepStatus = "SKIPPED"
	StepCancelled StepStatus = "CANCELLED"
)

// PipelineStatus is where a pipeline run is in its lifecycle.
type PipelineStatus string

const (
	PipelineRunning   PipelineStatus = "RUNNING"
	PipelineCompleted PipelineStatus = "COMPLETED"
	PipelineFailed    PipelineStatus = "FAILED"
	PipelineCancelled PipelineStatus = "CANCELLED"
)

// TriggerKind is what starts a pipeline.
type TriggerKind string

const (
	TriggerManual        TriggerKind = "MANUAL"
	TriggerCron          TriggerKind = "CRON"
	TriggerWebhook       TriggerKind = "WEBHOOK"
	TriggerEvent         TriggerKind = "EVENT"
	TriggerOrchestration TriggerKind = "ORCHESTRATION"
)

// NotificationKind is what a notification tells.
type NotificationKind string

const (
	NotifyAgentFinished   NotificationKind = "AGENT_FINISHED"
	NotifyRunFailed       NotificationKind = "RUN_FAILED"
	NotifyApprovalNeeded  NotificationKind = "APPROVAL_NEEDED"
	NotifyQuestionAsked   NotificationKind = "QUESTION_ASKED"
	NotifyDecisionNeeded  NotificationKind = "DECISION_NEEDED"
	NotifyChainCut        NotificationKind = "CHAIN_CUT"
	NotifyTicketEnded     NotificationKind = "TICKET_ENDED"
	NotifyGoalEnded       NotificationKind = "GOAL_ENDED"
	NotifyPipelineEnded   NotificationKind = "PIPELINE_ENDED"
	NotifyBudgetThreshold NotificationKind = "BUDGET_THRESHOLD"
)

// PresenceState is what an agent is doing.
type PresenceState string

const (
	PresenceIdle    PresenceState = "IDLE"
	PresenceQueued  PresenceState = "QUEUED"
	PresenceWorking PresenceState = "WORKING"
	PresenceWaiting PresenceState = "WAITING"
	PresenceStuck   PresenceState = "STUCK"
	PresenceFailing PresenceState = "FAILING"
)

// RunRelation says how a run follows from the one above it.
type RunRelation string

const (
	RelationRoot     RunRelation = "ROOT"
	RelationSubagent RunRelation = "SUBAGENT"
	RelationAttempt  RunRelation = "ATTEMPT"
	RelationRetry    RunRelation = "RETRY"
	RelationCaused   RunRelation = "CAUSED"
)

// NodeRole is what a node does.
type NodeRole string

const (
	NodeAll    NodeRole = "ALL"
	NodeApi    NodeRole = "API"
	NodeWorker NodeRole = "WORKER"
)
