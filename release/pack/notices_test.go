package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// buildSample compiles a program that links one package of one of the two modules that it requires.
func buildSample(t *testing.T) (source, program string) {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"go.mod": `module sample
			go 1.26
			require example.com/linked v1.2.3
			require example.com/idle v1.0.0
			replace example.com/linked => ./linked
			replace example.com/idle => ./idle`,
		"main.go":                       `package main; import "example.com/linked/copied/deep"; func main() { println(deep.Name) }`,
		"LICENSE":                       "our own terms",
		"linked/go.mod":                 "module example.com/linked",
		"linked/LICENSE.md":             "the module's terms",
		"linked/NOTICE":                 "the module's notice",
		"linked/copied/COPYING":         "the copied code's terms",
		"linked/copied/deep/license.go": `package deep; const Name = "deep"`,
		"linked/unused/LICENSE":         "an unused package's terms",
		"idle/go.mod":                   "module example.com/idle",
		consoleLicences: `[{"name": "full", "version": "1.0.0", "identifier": "MIT", "text": "the package's terms"},
			{"name": "bare", "version": "2.0.0", "identifier": "ISC"}]`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	source, program = t.TempDir(), filepath.Join(t.TempDir(), "sample")
	require.NoError(t, os.CopyFS(source, files))
	out, err := exec.Command("go", "build", "-C", source, "-o", program).CombinedOutput()
	require.NoError(t, err, string(out))
	return source, program
}

func TestNoticesCoverWhatIsInTheProgramAndNothingElse(t *testing.T) {
	text, err := notices(buildSample(t))

	require.NoError(t, err)
	for title, content := range map[string]string{
		"Go standard library " + runtime.Version() + ": LICENSE": "Copyright .* The Go Authors",
		"Go module example.com/linked@v1.2.3: LICENSE.md":        "the module's terms",
		"Go module example.com/linked@v1.2.3: NOTICE":            "the module's notice",
		"Go module example.com/linked@v1.2.3: copied/COPYING":    "the copied code's terms",
		"npm package full@1.0.0":                                 "the package's terms",
		"npm package bare@2.0.0":                                 ".* declares the licence ISC",
	} {
		assert.Regexp(t, `\Q`+title+`\E\n=+\n\n`+content, string(text))
	}
	assert.NotRegexp(t, "our own|unused package|example.com/idle|package deep", string(text))
}

func TestAPartWithNoLicenceIsRefusedByName(t *testing.T) {
	source, program := buildSample(t)
	refusal := func() error {
		_, err := notices(source, program)
		return err
	}

	require.NoError(t, os.WriteFile(filepath.Join(source, consoleLicences), []byte(`[{"name": "mute", "version": "3.0.0"}]`), 0o600))
	assert.ErrorContains(t, refusal(), "mute@3.0.0 is in the console, but names no licence")
	require.NoError(t, os.Remove(filepath.Join(source, consoleLicences)))
	assert.ErrorContains(t, refusal(), "make web")
	require.NoError(t, os.Remove(filepath.Join(source, "linked", "LICENSE.md")))
	assert.ErrorContains(t, refusal(), "example.com/linked@v1.2.3 is in the program, but has no licence file")
}
