schema: ../../schema/*.graphql
operations: ["*.graphql"]
generated: operations_gen.go
package: api
optional: pointer
bindings:
  Time: { type: time.Time }
  Int64: { type: int64 }
  JSON: { type: encoding/json.RawMessage }
  Usage:
    type: rouse/domain.Usage
    expect_exact_fields: "{ inputTokens outputTokens cacheReadTokens cacheWriteTokens costMicros priced }"
  RunEvent: { type: rouse/cli/api.Event }
  Adapter: { type: rouse/domain.Adapter }
  AgentRole: { type: rouse/domain.AgentRole }
  ApprovalStatus: { type: rouse/domain.ApprovalStatus }
  Autonomy: { type: rouse/domain.Autonomy }
  Effort: { type: rouse/domain.Effort }
  EndReason: { type: rouse/domain.EndReason }
  ErrorFamily: { type: rouse/domain.ErrorFamily }
  GoalKind: { type: rouse/domain.GoalKind }
  GoalStatus: { type: rouse/domain.GoalStatus }
  KeySource: { type: rouse/domain.KeySource }
  Liveness: { type: rouse/domain.Liveness }
  Mode: { type: rouse/domain.Mode }
  OrchestrationStatus: { type: rouse/domain.OrchestrationStatus }
  PipelineStatus: { type: rouse/domain.PipelineStatus }
  PlanStatus: { type: rouse/domain.PlanStatus }
  ProviderKind: { type: rouse/domain.ProviderKind }
  ReviewVerdict: { type: rouse/domain.ReviewVerdict }
  RunStatus: { type: rouse/domain.RunStatus }
  SandboxBackend: { type: rouse/domain.SandboxBackend }
  Severity: { type: rouse/domain.Severity }
  SpendKey: { type: rouse/domain.SpendKey }
  StepKind: { type: rouse/domain.StepKind }
  StepStatus: { type: rouse/domain.StepStatus }
  TriggerKind: { type: rouse/domain.TriggerKind }
