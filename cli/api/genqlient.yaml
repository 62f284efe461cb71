schema: ../../schema/*.graphql
operations: [operations.graphql]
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
  KeySource: { type: rouse/domain.KeySource }
  Liveness: { type: rouse/domain.Liveness }
  Mode: { type: rouse/domain.Mode }
  ProviderKind: { type: rouse/domain.ProviderKind }
  RunStatus: { type: rouse/domain.RunStatus }
  SandboxBackend: { type: rouse/domain.SandboxBackend }
