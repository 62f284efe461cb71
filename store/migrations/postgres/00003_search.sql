-- +goose Up
-- Written by hand: migrategen skips this file.

UPDATE messages SET space_id = conversations.space_id FROM conversations
WHERE conversations.id = messages.conversation_id AND messages.space_id IS NULL;

-- A passage is a range of bytes in a message, whose scope is its space, or in a fact, whose scope is its workspace.
CREATE TABLE search_passages (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  scope uuid NOT NULL,
  message_id uuid REFERENCES messages (id) ON DELETE CASCADE,
  fact_id uuid REFERENCES facts (id) ON DELETE CASCADE,
  start_byte integer NOT NULL,
  end_byte integer NOT NULL,
  terms tsvector NOT NULL
);
CREATE INDEX search_passages_message ON search_passages (message_id);
CREATE INDEX search_passages_fact ON search_passages (fact_id) WHERE fact_id IS NOT NULL;
CREATE INDEX search_passages_openings ON search_passages (scope, id) WHERE start_byte = 0;
-- With fastupdate, every look-up would read through megabytes of pending entries.
CREATE INDEX search_passages_terms ON search_passages USING gin (terms) WITH (fastupdate = off);

-- Every passage has a row. One whose model is not the current one waits to be embedded.
CREATE TABLE search_vectors (
  passage_id bigint PRIMARY KEY REFERENCES search_passages (id) ON DELETE CASCADE,
  scope uuid NOT NULL,
  model text NOT NULL DEFAULT '',
  vector bytea
);
CREATE INDEX search_vectors_model ON search_vectors (model, scope, passage_id);

CREATE TABLE search_buckets (
  bucket bigint NOT NULL,
  passage_id bigint NOT NULL REFERENCES search_passages (id) ON DELETE CASCADE,
  sketch bytea NOT NULL,
  PRIMARY KEY (bucket, passage_id)
);
CREATE INDEX search_buckets_passage ON search_buckets (passage_id);

-- Terms are made in Go, so the server indexes these messages when it starts.
CREATE TABLE search_backlog (message_id uuid PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE);
INSERT INTO search_backlog SELECT id FROM messages;
