-- +goose Up
CREATE INDEX `domainevent_subject_id` ON `domain_events` (`subject_id`);
DROP INDEX `run_spawned_by_id`;
CREATE INDEX `run_spawned_by_id` ON `runs` (`spawned_by_id`) WHERE spawned_by_id IS NOT NULL;
CREATE INDEX `run_agent_id_created_at_id` ON `runs` (`agent_id`, `created_at`, `id`);
CREATE INDEX `run_created_at_id` ON `runs` (`created_at`, `id`);
CREATE INDEX `run_status_created_at_id` ON `runs` (`status`, `created_at`, `id`);
CREATE INDEX `run_workspace_id_created_at_id` ON `runs` (`workspace_id`, `created_at`, `id`);
CREATE INDEX `run_workspace_id_status_created_at_id` ON `runs` (`workspace_id`, `status`, `created_at`, `id`);
