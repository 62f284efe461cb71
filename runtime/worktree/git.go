package worktree

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"rouse/fault"
)

const (
	// gitTimeout leaves room for the first fetch of a very large repository.
	gitTimeout = 30 * time.Minute
	// Older versions ignore http.curloptResolve, and safe.directory outside a file.
	minGitMajor, minGitMinor = 2, 38
	sha256HexLength          = 64
)

var baseConfig = map[string]string{
	"checkout.workers":   "0", // one per core
	"core.fsmonitor":     "false",
	"core.hooksPath":     os.DevNull,
	"fetch.unpackLimit":  "1",
	"gc.auto":            "0",
	"http.lowSpeedLimit": "1",
	"http.lowSpeedTime":  "120",
	"maintenance.auto":   "false",
	"protocol.version":   "2", // lets a commit be fetched by id
	"safe.directory":     "*", // no command run on a source starts a program from its configuration
}

// git runs the git program with nothing of the server's environment or configuration. Unless env
// says otherwise it is in no repository and may use no transport.
type git struct {
	dir string
	// env overrides the base environment.
	env []string
	// config may hold secrets.
	config map[string]string
}

// inRepo runs git on a git directory that only the server has written to.
func inRepo(gitDir string) git { return git{env: []string{"GIT_DIR=" + gitDir}} }

// inCheckout runs git on the repository that it finds from dir upwards.
func inCheckout(dir string) git { return git{dir: dir} }

func (g git) withEnv(env ...string) git {
	g.env = slices.Concat(g.env, env)
	return g
}

// run returns git's output without its last newline.
func (g git) run(ctx context.Context, args ...string) (string, error) {
	var out strings.Builder
	if _, err := g.pipe(ctx, nil, &out, args...); err != nil {
		return "", err
	}
	return strings.TrimSuffix(out.String(), "\n"), nil
}

func (g git) environ() []string {
	env := []string{
		"HOME=" + os.DevNull, // if unset, curl would find the server user's .netrc
		"LC_ALL=C",
		"GIT_ALLOW_PROTOCOL=none",
		"GIT_ATTR_NOSYSTEM=1",
		"GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_DEFAULT_REF_FORMAT=files",
		"GIT_NO_LAZY_FETCH=1",
		"GIT_NO_REPLACE_OBJECTS=1",
		"GIT_TERMINAL_PROMPT=0",
	}
	if g.dir == "" {
		env = append(env, "GIT_DIR="+os.DevNull)
	}
	config := maps.Clone(baseConfig)
	maps.Copy(config, g.config)
	env = append(env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(config)))
	for i, key := range slices.Sorted(maps.Keys(config)) {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, config[key]))
	}
	return slices.Concat(env, inherit("PATH", "TMPDIR", "SYSTEMROOT"), g.env)
}

func inherit(names ...string) (env []string) {
	for _, name := range names {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// explain makes one short line of git's complaints. A remote may repeat a token without the header
// around it, so every long word of the configuration is taken out.
func (g git) explain(stderr string) string {
	const shortestSecret, longestMessage = 8, 1000
	for _, value := range g.config {
		for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(" :@", r) }) {
			if len(word) >= shortestSecret {
				stderr = strings.ReplaceAll(stderr, word, "[redacted]")
			}
		}
	}
	line := strings.Join(strings.Fields(stderr), " ")
	return strings.ToValidUTF8(line[:min(len(line), longestMessage)], "?")
}

// commit returns the id of the commit that revision names, or "".
func (g git) commit(ctx context.Context, revision string) string {
	id, _ := g.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	return id
}

// initRepo creates an empty repository whose object ids are of the same kind as sampleID.
func initRepo(ctx context.Context, dir, sampleID string, options ...string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	format := "sha1"
	if len(sampleID) == sha256HexLength {
		format = "sha256"
	}
	_, err := inCheckout(dir).run(ctx, append([]string{"init", "--quiet", "--template=", "--object-format=" + format}, options...)...)
	return err
}

// createBare makes a bare repository aside, so that dir never holds one that finish has not seen.
func createBare(ctx context.Context, dir, sampleID string, finish func(aside string) error) error {
	aside := dir + ".new"
	if err := removeAll(aside); err != nil {
		return err
	}
	if err := initRepo(ctx, aside, sampleID, "--bare"); err != nil {
		return err
	}
	if err := finish(aside); err != nil {
		return err
	}
	return os.Rename(aside, dir)
}

func checkGitVersion(ctx context.Context) error {
	version, err := git{}.run(ctx, "version")
	var major, minor int
	if err == nil {
		_, err = fmt.Sscanf(version, "git version %d.%d", &major, &minor)
	}
	if err == nil && (major < minGitMajor || major == minGitMajor && minor < minGitMinor) {
		err = errors.New("found " + version)
	}
	if err != nil {
		return fault.New(fault.WorktreeFailed, "install git %d.%d or later: %w", minGitMajor, minGitMinor, err)
	}
	return nil
}
