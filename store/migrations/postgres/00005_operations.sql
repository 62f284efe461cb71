-- +goose Up
ALTER TABLE "agents" ADD COLUMN "fallback_models" jsonb NULL;
ALTER TABLE "conversations" ADD COLUMN "holding" bigint NOT NULL DEFAULT 0, ADD COLUMN "worktrees_reclaimed_at" timestamptz NULL, ADD COLUMN "pruned_seq" bigint NOT NULL DEFAULT 0;
ALTER TABLE "runs" ADD COLUMN "continuation_summary" text NULL, ADD COLUMN "fallback_model" character varying NULL, ADD COLUMN "events_pruned_at" timestamptz NULL;
ALTER TABLE "workers" ADD COLUMN "host" character varying NOT NULL DEFAULT '', ADD COLUMN "version" character varying NOT NULL DEFAULT '', ADD COLUMN "role" character varying NOT NULL DEFAULT 'ALL', ADD COLUMN "draining" boolean NOT NULL DEFAULT false;
ALTER TABLE "workspaces" ADD COLUMN "pruned_seq" bigint NOT NULL DEFAULT 0;
CREATE TABLE "audit_entries" ("id" uuid NOT NULL, "created_at" timestamptz NOT NULL, "workspace_id" uuid NULL, "user_id" uuid NOT NULL, "user_name" character varying NOT NULL, "token_id" uuid NULL, "mutation" character varying NOT NULL, "arguments_json" bytea NOT NULL, "subject_id" uuid NULL, "error_code" character varying NULL, PRIMARY KEY ("id"));
CREATE INDEX "auditentry_workspace_id_id" ON "audit_entries" ("workspace_id", "id");
