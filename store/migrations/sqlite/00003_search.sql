-- +goose Up
-- Written by hand: migrategen skips this file.
-- A generated migration may rebuild one of Ent's tables, which drops its triggers, so none is put there.

UPDATE messages SET space_id = (SELECT space_id FROM conversations WHERE id = messages.conversation_id) WHERE space_id IS NULL;

-- A passage is a range of bytes in a message, whose scope is its space, or in a fact, whose scope is its workspace.
CREATE TABLE search_passages (
  id integer PRIMARY KEY AUTOINCREMENT,
  scope uuid NOT NULL,
  message_id uuid REFERENCES messages (id) ON DELETE CASCADE,
  fact_id uuid REFERENCES facts (id) ON DELETE CASCADE,
  start_byte integer NOT NULL,
  end_byte integer NOT NULL,
  terms text NOT NULL
);
CREATE INDEX search_passages_message ON search_passages (message_id);
CREATE INDEX search_passages_fact ON search_passages (fact_id) WHERE fact_id IS NOT NULL;
CREATE INDEX search_passages_openings ON search_passages (scope, id) WHERE start_byte = 0;

CREATE VIRTUAL TABLE search_text USING fts5 (
  terms, content = 'search_passages', content_rowid = 'id', tokenize = 'ascii', detail = 'none', columnsize = 0
);
-- +goose StatementBegin
CREATE TRIGGER search_passages_insert AFTER INSERT ON search_passages BEGIN
  INSERT INTO search_text (rowid, terms) VALUES (new.id, new.terms);
END;
-- +goose StatementEnd
-- +goose StatementBegin
CREATE TRIGGER search_passages_delete AFTER DELETE ON search_passages BEGIN
  INSERT INTO search_text (search_text, rowid, terms) VALUES ('delete', old.id, old.terms);
END;
-- +goose StatementEnd

-- Every passage has a row. One whose model is not the current one waits to be embedded.
CREATE TABLE search_vectors (
  passage_id integer PRIMARY KEY REFERENCES search_passages (id) ON DELETE CASCADE,
  scope uuid NOT NULL,
  model text NOT NULL DEFAULT '',
  vector blob
);
CREATE INDEX search_vectors_model ON search_vectors (model, scope, passage_id);

CREATE TABLE search_buckets (
  bucket integer NOT NULL,
  passage_id integer NOT NULL REFERENCES search_passages (id) ON DELETE CASCADE,
  sketch blob NOT NULL,
  PRIMARY KEY (bucket, passage_id)
) WITHOUT ROWID;
CREATE INDEX search_buckets_passage ON search_buckets (passage_id);

-- Terms are made in Go, so the server indexes these messages when it starts.
CREATE TABLE search_backlog (message_id uuid PRIMARY KEY REFERENCES messages (id) ON DELETE CASCADE);
INSERT INTO search_backlog SELECT id FROM messages;
