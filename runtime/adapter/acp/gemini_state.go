package acp

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	sdk "github.com/coder/acp-go-sdk"
	"github.com/google/uuid"

	"rouse/runtime/adapter"
)

func geminiProject(dir string) string { return digest(dir)[:16] }

// linkGeminiState leads what Gemini CLI writes, its history above all, to the conversation's home.
func linkGeminiState(c adapter.Child) error {
	// It cannot add to its list of projects through a link, so the list is complete.
	names := object{}
	for _, dir := range []string{c.Dir, c.ConfigDir} {
		resolved, err := filepath.EvalSymlinks(dir)
		if err != nil {
			return err
		}
		names[dir], names[resolved] = geminiProject(dir), geminiProject(resolved)
	}
	projects, err := json.Marshal(object{"projects": names})
	if err != nil {
		return err
	}
	// The agent can write here, so its links are not followed out.
	home, err := os.OpenRoot(c.Home)
	if err != nil {
		return err
	}
	defer home.Close()
	err = errors.Join(
		home.MkdirAll(".gemini/tmp", 0o700), home.MkdirAll(".gemini/history", 0o700),
		home.RemoveAll(".gemini/projects.json"), home.WriteFile(".gemini/projects.json", projects, 0o600),
	)
	for _, name := range []string{"tmp", "history", "projects.json", "installation_id", "oauth_creds.json", "google_accounts.json"} {
		err = errors.Join(err, os.Symlink(filepath.Join(c.Home, ".gemini", name), filepath.Join(c.ConfigDir, ".gemini", name)))
	}
	return err
}

// storeGeminiSession writes the first line of a history, as Gemini CLI would.
func storeGeminiSession(c adapter.Child) (sdk.SessionId, error) {
	id, now := uuid.NewString(), time.Now().UTC()
	header, err := json.Marshal(object{"sessionId": id, "projectHash": digest(c.Dir), "startTime": now, "lastUpdated": now, "kind": "main"})
	if err != nil {
		return "", err
	}
	home, err := os.OpenRoot(c.Home)
	if err != nil {
		return "", err
	}
	defer home.Close()
	chats := filepath.Join(".gemini", "tmp", geminiProject(c.Dir), "chats")
	if err := home.MkdirAll(chats, 0o700); err != nil {
		return "", err
	}
	return sdk.SessionId(id), home.WriteFile(filepath.Join(chats, "session-"+id[:8]+".jsonl"), append(header, '\n'), 0o600)
}
