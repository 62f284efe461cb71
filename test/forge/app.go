package forge

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// AppSlug is the App's name.
const AppSlug = "test-app"

const maxJWTLife = 10 * time.Minute

func bearer(r *http.Request) string {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") {
		return secret
	}
	return ""
}

func (f *Forge) asApp(next endpoint) endpoint {
	return func(r *http.Request) reply {
		if err := f.verifyJWT(bearer(r)); err != nil {
			return refuse(http.StatusUnauthorized, err.Error())
		}
		return next(r)
	}
}

// verifyJWT uses no JWT library, so that it shares no mistake with the code that signs.
func (f *Forge) verifyJWT(jwt string) error {
	var header struct{ Alg string }
	var claims struct {
		Iss      json.Number
		Iat, Exp int64
	}
	parts := strings.Split(jwt, ".")
	if len(parts) != 3 || !decodePart(parts[0], &header) || !decodePart(parts[1], &claims) {
		return errors.New("the JWT cannot be decoded")
	}
	signature, err := base64.RawURLEncoding.DecodeString(parts[2])
	digest := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	now := f.now()
	switch {
	case err != nil || header.Alg != "RS256" || rsa.VerifyPKCS1v15(f.key, crypto.SHA256, digest[:], signature) != nil:
		return errors.New("the JWT is not signed with the App's key in RS256")
	case claims.Iss.String() != strconv.FormatInt(f.AppID, 10):
		return errors.New("the JWT's issuer is not the App")
	case claims.Iat == 0 || claims.Iat > now.Unix():
		return errors.New("the JWT must have been issued in the past")
	case claims.Exp <= now.Unix() || claims.Exp > now.Add(maxJWTLife).Unix():
		return errors.New("the JWT must expire within the next ten minutes")
	}
	return nil
}

func decodePart(part string, into any) bool {
	text, err := base64.RawURLEncoding.DecodeString(part)
	return err == nil && json.Unmarshal(text, into) == nil
}

func (f *Forge) getApp(*http.Request) reply {
	owners := map[string]bool{}
	for _, repo := range f.repos {
		if repo.installed {
			owners[repo.owner()] = true
		}
	}
	return reply{http.StatusOK, object{"id": f.AppID, "slug": AppSlug, "permissions": f.appPermissions, "installations_count": len(owners)}}
}

func (f *Forge) getInstallation(r *http.Request) reply {
	repo := f.find(r.PathValue("owner"), r.PathValue("name"))
	if repo == nil || !repo.installed {
		return notFound
	}
	return reply{http.StatusOK, object{"id": f.installations[repo.owner()], "app_id": f.AppID, "permissions": f.appPermissions}}
}
