package acp

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	sdk "github.com/coder/acp-go-sdk"

	"rouse/fault"
	"rouse/runtime/adapter"
	"rouse/runtime/event"
)

const historyFile = "acp-session.json"

// history is what one run leaves for the next.
type history struct {
	SessionID sdk.SessionId `json:"sessionID"`
	// System is the digest of the last system prompt that was sent as a message.
	System string `json:"system"`
	// CostMicros is the running total that the agent last gave.
	CostMicros int64 `json:"costMicros"`
	// Unfinished is true from the start of a run until it ends cleanly.
	Unfinished bool `json:"unfinished"`

	// loaded is true if the agent had the session before this run.
	loaded bool
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func (h history) save(dir string) error {
	data, err := json.Marshal(h)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, historyFile), data, 0o600)
}

// open loads the conversation's session if it can, and otherwise starts one.
func (s *session) open(can sdk.AgentCapabilities) (history, error) {
	servers, err := s.mcpServers(can)
	if err != nil {
		return history{}, err
	}
	var past history
	data, err := os.ReadFile(filepath.Join(s.req.Child.StateDir, historyFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return past, err
	}
	if err == nil {
		obstacle := "it cannot load a session"
		if json.Unmarshal(data, &past) != nil {
			obstacle = "the record of its session is damaged"
		} else if past.Unfinished && s.launch.needsCleanEnd {
			obstacle = "its last run was cut short"
		} else if can.LoadSession {
			err := s.load(past.SessionID, servers)
			refusal, refused := errors.AsType[*sdk.RequestError](err)
			if !refused {
				past.loaded = true
				return past, err
			}
			obstacle = describe(refusal)
		}
		if err := s.note(event.TopicContextLost, "The agent starts without its own history of this conversation: %s", obstacle); err != nil {
			return past, err
		}
	}
	id, err := s.create(servers)
	return history{SessionID: id}, classify(sdk.AgentMethodSessionNew, err)
}

func (s *session) load(id sdk.SessionId, servers []sdk.McpServer) error {
	var loaded *sdk.LoadSessionResponse
	err := s.link.call(sdk.AgentMethodSessionLoad, sdk.LoadSessionRequest{SessionId: id, Cwd: s.req.Child.Dir, McpServers: servers}, &loaded)
	if err != nil || loaded == nil {
		return err
	}
	return s.selectModel(id, loaded.ConfigOptions)
}

func (s *session) create(servers []sdk.McpServer) (sdk.SessionId, error) {
	if s.launch.blankSession != nil {
		id, err := s.launch.blankSession()
		if err != nil {
			return id, fault.New(fault.AdapterFailed, "store a new session: %w", err)
		}
		return id, s.load(id, servers)
	}
	var created sdk.NewSessionResponse
	if err := s.link.call(sdk.AgentMethodSessionNew, sdk.NewSessionRequest{Cwd: s.req.Child.Dir, McpServers: servers}, &created); err != nil {
		return "", err
	}
	return created.SessionId, s.selectModel(created.SessionId, created.ConfigOptions)
}

func (s *session) mcpServers(can sdk.AgentCapabilities) ([]sdk.McpServer, error) {
	if s.launch.hasServerTools {
		return []sdk.McpServer{}, nil
	}
	if !can.McpCapabilities.Http {
		return []sdk.McpServer{}, s.note(event.TopicAdapter, "The agent cannot use MCP over HTTP, so it runs without the server's tools.")
	}
	return []sdk.McpServer{{Http: &sdk.McpServerHttpInline{
		Type: "http", Name: adapter.MCPName, Url: s.req.Child.MCPURL,
		Headers: []sdk.HttpHeader{{Name: "Authorization", Value: "Bearer " + s.req.Child.Token}},
	}}}, nil
}

// selectModel overrides the model that a session remembers, where the agent offers the choice.
func (s *session) selectModel(id sdk.SessionId, options []sdk.SessionConfigOption) error {
	for _, option := range options {
		choice, model := option.Select, sdk.SessionConfigValueId(s.launch.model)
		if choice == nil || choice.Category == nil || *choice.Category != sdk.SessionConfigOptionCategoryModel || model == "" || choice.CurrentValue == model {
			continue
		}
		err := s.link.call(sdk.AgentMethodSessionSetConfigOption, sdk.SetSessionConfigOptionValueId{SessionId: id, ConfigId: choice.Id, Value: model}, new(any))
		if refusal, ok := errors.AsType[*sdk.RequestError](err); ok {
			return s.note(event.TopicAdapter, "The agent keeps its model %s in place of %s: %s", choice.CurrentValue, model, describe(refusal))
		}
		return err
	}
	return nil
}
