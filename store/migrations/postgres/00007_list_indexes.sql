-- +goose Up
CREATE INDEX "auditentry_created_at_id" ON "audit_entries" ("created_at", "id");
CREATE INDEX "auditentry_workspace_id_created_at_id" ON "audit_entries" ("workspace_id", "created_at", "id");
CREATE INDEX "conversation_workspace_id_created_at_id" ON "conversations" ("workspace_id", "created_at", "id");
CREATE INDEX "message_conversation_id_created_at_id" ON "messages" ("conversation_id", "created_at", "id");
CREATE INDEX "notification_workspace_id_user_id_created_at_id" ON "notifications" ("workspace_id", "user_id", "created_at", "id");
CREATE INDEX "pipelinerun_pipeline_id_created_at_id" ON "pipeline_runs" ("pipeline_id", "created_at", "id");
CREATE INDEX "pipelinerun_workspace_id_created_at_id" ON "pipeline_runs" ("workspace_id", "created_at", "id");
CREATE INDEX "space_workspace_id_created_at_id" ON "spaces" ("workspace_id", "created_at", "id");
CREATE INDEX "ticket_workspace_id_created_at_id" ON "tickets" ("workspace_id", "created_at", "id");
