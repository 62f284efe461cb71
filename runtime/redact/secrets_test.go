package redact_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/runtime/redact"
)

const key = "sk-test-0123456789"

func knowing(secrets ...string) *redact.Secrets {
	var s redact.Secrets
	for _, secret := range secrets {
		s.Add(secret)
	}
	return &s
}

func TestSecretsAreReplacedAndNothingElse(t *testing.T) {
	s := knowing(key+"\n", "6789-and-more", "seven77", "")
	for text, want := range map[string]string{
		"":                  "",
		"a " + key + " b":   "a [REDACTED] b",
		key + key:           "[REDACTED][REDACTED]",
		key + "-and-more!":  "[REDACTED]!",
		"sk-test-" + key:    "sk-test-[REDACTED]",
		"seven77 sk-test-0": "seven77 sk-test-0",
	} {
		assert.Equal(t, want, s.String(text))
	}
	assert.Equal(t, key, knowing().String(key))
}

func TestEncodedSecretsAreReplaced(t *testing.T) {
	const secret = `p"a/ß <w>?~~~`
	s := knowing(secret)
	for _, form := range []string{
		`p\"a/ß <w>?~~~`, `p\"a/ß \u003cw\u003e?~~~`, `p\"a/\u00df <w>?~~~`, `p\"a\/ß <w>?~~~`,
		"p%22a%2F%C3%9F+%3Cw%3E%3F~~~", "p%22a%2F%C3%9F%20%3Cw%3E%3F~~~",
		base64.StdEncoding.EncodeToString([]byte(secret)), base64.RawURLEncoding.EncodeToString([]byte(secret)),
	} {
		assert.Equal(t, "([REDACTED])", s.String("("+form+")"), form)
	}
}

func TestSecretInsideLongerBase64IsReplaced(t *testing.T) {
	for _, user := range []string{"a:", "ab:", "abc:"} {
		header := base64.StdEncoding.EncodeToString([]byte(user + key + "\n"))
		assert.Regexp(t, `^.{3,6}\[REDACTED\].{1,4}$`, knowing(key).String(header))
	}
	long := strings.Repeat(key, 5)
	encoded := base64.StdEncoding.EncodeToString([]byte(long))
	assert.Equal(t, redact.Marker, knowing(long).String(encoded[:76]+"\n"+encoded[76:]))
}

func BenchmarkString(b *testing.B) {
	s := knowing()
	for i := range 50 {
		s.Add(fmt.Sprint(i, key))
	}
	text := strings.Repeat("some ordinary text, 12 words or so, with no secrets in it\n", 1000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		s.String(text)
	}
}
