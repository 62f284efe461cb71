schema:
  - schema/*.graphql

exec:
  filename: graph/exec/exec_gen.go
  package: exec

model:
  filename: graph/exec/models_gen.go
  package: exec

# Resolvers are written by hand, so there is no resolver section.
skip_mod_tidy: true
skip_validation: true
omit_complexity: true
omit_getters: true
call_argument_directives_with_null: true

autobind:
  - rouse/ent
  - rouse/domain
  - rouse/runtime/account
  - rouse/runtime/budget
  - rouse/runtime/catalog
  - rouse/runtime/exchange
  - rouse/runtime/policy
  - rouse/runtime/presence
  - rouse/runtime/schedule
  - rouse/runtime/skill
  - rouse/runtime/space
  - rouse/runtime/ticket

models:
  ID: { model: rouse/graph/scalar.ID }
  Int64: { model: github.com/99designs/gqlgen/graphql.Int64 }
  Int: { model: github.com/99designs/gqlgen/graphql.Int }
  JSON: { model: rouse/graph/scalar.JSON }
  ModelPrice: { model: rouse/runtime/catalog.ModelPrice }
  SeqRange: { model: rouse/runtime/event.Range }
  TranscriptSegment: { model: rouse/runtime/transcript.Segment }
  SegmentKind: { model: rouse/runtime/transcript.SegmentKind }
  ConversationEventKind: { model: rouse/runtime/journal.EntryKind }
  WorkspaceEventType: { model: rouse/runtime/journal.NoticeType }
  Verdict: { model: rouse/runtime/guardrail.Verdict }
  PullRequestInput: { model: rouse/runtime/space.PullRequest }
  PipelineDefinitionInput: { model: rouse/domain.PipelineDefinition }
  PipelineTriggerInput: { model: rouse/domain.PipelineTrigger }
  PipelineStepInput: { model: rouse/domain.PipelineStep }
  StepInputInput: { model: rouse/domain.StepInput }
  CheckInput: { model: rouse/domain.Check }
  Diff: { model: rouse/runtime/worktree.Diff }
  RepoDiff: { model: rouse/runtime/worktree.RepoDiff }
  FileChange: { model: rouse/runtime/worktree.FileChange }
  ChangeKind: { model: rouse/runtime/worktree.ChangeKind }
  Commit: { model: rouse/runtime/worktree.Commit }
  Provider:
    fields:
      prices: { resolver: true }
  ConversationEvent:
    model: rouse/runtime/journal.Entry
    fields:
      seq: { fieldName: ConversationSeq }
      event: { resolver: true }
  WorkspaceEvent: { model: rouse/runtime/journal.Notice }
