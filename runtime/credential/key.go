package credential

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"rouse/fault"
)

const maxKeyBytes = 64 << 10

var (
	pemKey = regexp.MustCompile(`(?s)-----BEGIN ([A-Z ]*)PRIVATE KEY-----(.*?)-----END `)
	// lineBreaks also matches what an environment file makes of them: spaces, or a written \n.
	lineBreaks = regexp.MustCompile(`\s+|\\[rn]`)
)

// parseKey reads a key however an editor or a shell has saved it. Its errors repeat none of it.
func parseKey(saved []byte) (*rsa.PrivateKey, error) {
	refuse := func(problem string) (*rsa.PrivateKey, error) {
		return nil, fault.New(fault.BadInput, "the GitHub App's private key %s: use the .pem file generated on the App's settings page", problem)
	}
	if len(saved) > maxKeyBytes {
		return nil, fault.New(fault.LimitExceeded, "the GitHub App's private key has %d bytes, and the limit is %d", len(saved), maxKeyBytes)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(saved))
	block := pemKey.FindStringSubmatch(text)
	if err != nil || block == nil {
		return refuse("has no whole PRIVATE KEY block")
	}
	kind, body := block[1], block[2]
	if kind == "ENCRYPTED " || strings.Contains(body, "Proc-Type:") {
		return refuse("is protected by a passphrase")
	}
	var parsed any
	der, err := base64.StdEncoding.DecodeString(lineBreaks.ReplaceAllString(body, ""))
	switch {
	case err != nil:
	case kind == "RSA ":
		parsed, err = x509.ParsePKCS1PrivateKey(der)
	case kind == "":
		parsed, err = x509.ParsePKCS8PrivateKey(der)
	}
	if err != nil {
		return refuse("is damaged")
	}
	key, ok := parsed.(*rsa.PrivateKey)
	if !ok {
		return refuse("is not an RSA key in PKCS #1 or #8")
	}
	return key, nil
}
