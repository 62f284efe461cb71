package guardrail

import (
	"slices"
	"strings"
)

var (
	// secretNames hold credentials wherever they are. For a directory, so does all that is in it.
	secretNames = strings.Fields(`.env .envrc .ssh .gnupg .aws .azure .kube .oci .password-store
		.netrc .npmrc .pypirc .pgpass .my.cnf .git-credentials .vault-token .s3cfg .boto
		id_rsa id_dsa id_ecdsa id_ed25519 application_default_credentials.json credentials.tfrc.json`)
	// secretPaths are matched against whole elements, anywhere in a path.
	secretPaths = strings.Fields(`/.config/gcloud/ /.config/gh/ /.config/glab-cli/ /.docker/config.json/
		/.cargo/credentials/ /.cargo/credentials.toml/ /.gem/credentials/ /etc/shadow/ /run/secrets/`)
	secretEndings = strings.Fields(".env .p12 .pfx .jks .keystore .key key.pem")
	// publicEndings mark the templates and public halves that sit beside secrets.
	publicEndings = strings.Fields(".example .sample .template .dist .pub /known_hosts")
)

func secretFile(name word) match {
	text := strings.ToLower(name.text)
	endsIn := func(ending string) bool { return strings.HasSuffix(text, ending) }
	if slices.ContainsFunc(publicEndings, endsIn) {
		return noMatch
	}
	closed := text + "/"
	if slices.ContainsFunc(secretEndings, endsIn) ||
		slices.ContainsFunc(secretPaths, func(part string) bool { return strings.Contains(closed, part) }) ||
		strings.HasPrefix(text, "/proc/") && endsIn("/environ") {
		return matchesWhole
	}
	if base := name.with(text).base().text; strings.HasPrefix(base, ".env.") || strings.HasPrefix(base, ".env"+hole) {
		return matchesWhole
	}
	found := noMatch
	for element := range strings.SplitSeq(text, "/") {
		// A directory named .env is a Python environment, and a leading * matches no dot.
		if element == ".env" || strings.HasPrefix(element, hole) {
			continue
		}
		if slices.Contains(secretNames, element) {
			return matchesWhole
		}
		if pattern := (word{text: element}); !pattern.known() && slices.ContainsFunc(secretNames, pattern.mayBe) {
			found = mayMatch
		}
	}
	return found
}
