package server

import (
	"context"
	"encoding/json"
	"net/http"
	"os"

	"github.com/google/uuid"

	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/graph"
	"rouse/runtime/account"
)

const (
	maxSignInBytes   = 1 << 10
	consoleTokenName = "Console"
)

// serveSignIn trades the code of the printed link for a token of the server owner.
func (s *Server) serveSignIn(w http.ResponseWriter, r *http.Request) {
	token, err := s.signIn(w, r)
	if err != nil {
		if fault.CodeOf(err) == fault.Internal {
			s.parts.Log.WithError(err).Error("Cannot sign in to the console")
		}
		refuse(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string]string{"token": token})
}

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) (token string, err error) {
	body, err := readAnonymous(w, r, "a sign-in", maxSignInBytes)
	if err != nil {
		return "", err
	}
	var given struct{ Code string }
	if json.Unmarshal(body, &given) != nil || given.Code == "" {
		return "", fault.New(fault.BadInput, `a sign-in is JSON like {"code": "CODE"}`)
	}
	err = s.requests.Admit(given.Code, peerOf(r.Context()), func() error {
		return s.signInCode.Redeem(given.Code, func() (err error) {
			token, err = s.createConsoleToken(r.Context())
			return err
		})
	})
	return token, err
}

// asOwner acts with the data directory's token, so that a link gives nothing that the file would not.
func (s *Server) asOwner(ctx context.Context) (context.Context, error) {
	token, err := os.ReadFile(s.dir.file(ownerTokenFile))
	if err != nil {
		return nil, fault.New(fault.Unauthenticated, "the server cannot read its owner's token")
	}
	owner, err := s.parts.Accounts.Authenticate(ctx, string(token))
	return viewer.With(ctx, owner), err
}

// createConsoleToken leaves the same entry in the audit log as the mutation does.
func (s *Server) createConsoleToken(ctx context.Context) (string, error) {
	ctx, err := s.asOwner(ctx)
	if err != nil {
		return "", err
	}
	entry, err := s.parts.Audit.Begin(ctx, "createToken", map[string]any{"input": map[string]any{"name": consoleTokenName}}, nil)
	if err != nil {
		return "", err
	}
	defer s.parts.Audit.Flush(context.WithoutCancel(ctx))
	made, err := s.parts.Accounts.CreateToken(ctx, account.CreateTokenInput{Name: consoleTokenName})
	if err != nil {
		code, _ := graph.Describe(err)
		s.parts.Audit.End(ctx, entry, uuid.Nil, code)
		return "", err
	}
	s.parts.Audit.End(ctx, entry, made.Token.ID, "")
	return made.Secret, nil
}
