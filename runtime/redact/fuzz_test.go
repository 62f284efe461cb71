package redact

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzRedact(f *testing.F) {
	f.Add("sk-0123456789", `{"a":"x`, `y","b":[1e3]}`)
	f.Add("abababab", "ab", "abab")
	f.Fuzz(func(t *testing.T, secret, before, after string) {
		// The marker itself may spell part of a secret.
		if secret = strings.TrimSpace(secret); len(secret) < 8 || strings.ContainsAny(secret, "[]") || strings.Contains(Marker, secret) {
			return
		}
		var secrets Secrets
		secrets.Add(secret)
		text := before + secret + after
		require.NotContains(t, secrets.String(text), secret)
		if json.Valid([]byte(text)) {
			require.True(t, json.Valid(secrets.document([]byte(text))))
		}
	})
}
