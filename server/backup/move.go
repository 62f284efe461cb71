package backup

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"rouse/ent/conversation"
	"rouse/ent/repo"
	"rouse/ent/viewer"
	"rouse/ent/worktree"
	"rouse/store"
)

// holdsPaths is the files that say where a mirror is: git's alternates, and the server's record of each worktree.
var holdsPaths = regexp.MustCompile(`/objects/info/alternates$|^conversations/[^/]+/worktrees/[^/]+\.json$`)

// move changes paths in the data directory that was backed up to paths in the restored one. Both end in a slash.
type move struct{ from, to string }

func (m move) path(old string) string {
	if rest, inside := strings.CutPrefix(old, m.from); inside {
		return m.to + rest
	}
	return old
}

func (m move) text(name, old string) string {
	if strings.HasSuffix(name, ".json") {
		return strings.ReplaceAll(old, openString(m.from), openString(m.to))
	}
	var moved strings.Builder
	for line := range strings.Lines(old) {
		moved.WriteString(m.path(line))
	}
	return moved.String()
}

// openString is how a JSON string that starts with text begins.
func openString(text string) string {
	quoted, _ := json.Marshal(text) // Any string can be encoded.
	return string(quoted[:len(quoted)-1])
}

// rows opens the database as a server would, and moves this node's worktrees and the demo's repo.
func (m move) rows(ctx context.Context, to Place) error {
	text, err := os.ReadFile(filepath.Join(to.Data, "node.id"))
	if err != nil {
		return damaged(err)
	}
	nodeID, err := uuid.Parse(strings.TrimSpace(string(text)))
	if err != nil {
		return damaged(err)
	}
	db, err := store.Open(ctx, to.Data, to.Database)
	if err != nil {
		return err
	}
	err = db.Tx(viewer.System(ctx), func(ctx context.Context) error {
		trees, err := db.Worktree.Query().Where(worktree.HasConversationWith(conversation.WorkerID(nodeID))).All(ctx)
		if err != nil {
			return err
		}
		for _, tree := range trees {
			if err := db.Worktree.UpdateOneID(tree.ID).SetPath(m.path(tree.Path)).Exec(ctx); err != nil {
				return err
			}
		}
		repos, err := db.Repo.Query().Where(repo.SourceHasPrefix(m.from)).All(ctx)
		for _, r := range repos {
			update := db.Repo.UpdateOneID(r.ID).SetSource(m.path(r.Source))
			if r.RemoteURL != nil {
				update.SetRemoteURL(m.path(*r.RemoteURL))
			}
			if err := update.Exec(ctx); err != nil {
				return err
			}
		}
		return err
	})
	return errors.Join(err, db.Close())
}
