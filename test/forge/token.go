package forge

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// PATLogin is the user whom the PAT belongs to.
const PATLogin = "test-user"

const tokenLife = time.Hour

// Permissions maps a name such as "contents" or "pull_requests" to "read" or "write".
type Permissions map[string]string

func (p Permissions) allow(name, level string) bool {
	return p[name] == "write" && level == "read" || p[name] != "" && p[name] == level
}

// Token is an installation token that the forge has minted.
type Token struct {
	Secret string
	// Permissions are those asked for, or all of the App's if none were.
	Permissions Permissions
	// Repositories are the "owner/name" of those asked for, or of the whole installation if none were.
	Repositories []string
	ExpiresAt    time.Time
	Revoked      bool
}

// Tokens returns every token minted, oldest first.
func (f *Forge) Tokens() (tokens []Token) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, token := range f.tokens {
		tokens = append(tokens, *token)
	}
	return tokens
}

func (f *Forge) mintToken(r *http.Request) reply {
	var asked struct {
		Repositories []string
		Permissions  Permissions
	}
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields() // an ignored repository_ids would widen the token
	if err := decoder.Decode(&asked); err != nil && !errors.Is(err, io.EOF) {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	token := &Token{Secret: "ghs_" + rand.Text(), Permissions: asked.Permissions, ExpiresAt: f.now().Add(tokenLife).UTC().Truncate(time.Second)}
	var owner string
	for _, repo := range f.repos {
		if repo.installed && strconv.Itoa(f.installations[repo.owner()]) == r.PathValue("id") {
			owner, token.Repositories = repo.owner(), append(token.Repositories, repo.fullName)
		}
	}
	if owner == "" {
		return notFound
	}
	if len(asked.Repositories) > 0 {
		token.Repositories = nil
	}
	for _, name := range asked.Repositories {
		repo := f.find(owner, name)
		if repo == nil || !repo.installed {
			return refuse(http.StatusUnprocessableEntity, "The installation has no repository "+name)
		}
		token.Repositories = append(token.Repositories, repo.fullName)
	}
	slices.Sort(token.Repositories)
	if len(asked.Permissions) == 0 {
		token.Permissions = maps.Clone(f.appPermissions)
	}
	for name, level := range token.Permissions {
		if !f.appPermissions.allow(name, level) {
			return refuse(http.StatusUnprocessableEntity, "The installation lacks the permission "+name+": "+level)
		}
	}
	f.tokens = append(f.tokens, token)
	return reply{http.StatusCreated, object{"token": token.Secret, "expires_at": token.ExpiresAt, "permissions": token.Permissions}}
}

// caller is whoever sent a request. The zero value is anonymous.
type caller struct {
	hasPAT bool
	token  *Token
}

// identify fails for a secret that is unknown, expired or revoked.
func (f *Forge) identify(secret string) (caller, bool) {
	for _, token := range f.tokens {
		if token.Secret == secret && !token.Revoked && f.now().Before(token.ExpiresAt) {
			return caller{token: token}, true
		}
	}
	return caller{hasPAT: secret == f.PAT}, secret == f.PAT
}

func (c caller) inScope(r *repo) bool {
	return c.hasPAT || c.token != nil && r.installed && slices.Contains(c.token.Repositories, r.fullName)
}

// sees reports whether the forge admits to c that r exists.
func (c caller) sees(r *repo) bool { return r != nil && (!r.private || c.inScope(r)) }

func (c caller) may(r *repo, permission, level string) bool {
	return level == "read" && !r.private || c.hasPAT || c.inScope(r) && c.token.Permissions.allow(permission, level)
}

var notAccessible = refuse(http.StatusForbidden, "Resource not accessible by integration")

func (f *Forge) withToken(next func(*http.Request, caller) reply) endpoint {
	return func(r *http.Request) reply {
		who, ok := f.identify(bearer(r))
		if !ok {
			return refuse(http.StatusUnauthorized, "Bad credentials")
		}
		return next(r, who)
	}
}

func (f *Forge) revokeToken(_ *http.Request, who caller) reply {
	if who.token == nil {
		return refuse(http.StatusForbidden, "Only an installation token can be revoked here")
	}
	who.token.Revoked = true
	return reply{status: http.StatusNoContent}
}

func (f *Forge) getUser(_ *http.Request, who caller) reply {
	if !who.hasPAT {
		return notAccessible
	}
	return reply{http.StatusOK, object{"login": PATLogin}}
}
