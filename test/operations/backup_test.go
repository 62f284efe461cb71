package operations_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/server"
	"rouse/test/dbtest"
	"rouse/test/need"
	"rouse/test/rig"
)

func namesIn(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// refused is the program's exit code for a request that it turns down.
const refused = 2

// rouse runs the real program in the file's directory, and returns what it printed.
func rouse(t *testing.T, exitCode int, verb, file string, at server.Storage) string {
	t.Helper()
	command := exec.Command(rig.Binary(t), verb, filepath.Base(file), "--data", at.Data)
	command.Dir = filepath.Dir(file)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "ROUSE_DATABASE=" + at.Database}
	output, err := command.CombinedOutput()
	require.Equal(t, exitCode, command.ProcessState.ExitCode(), "%v: %s", err, output)
	return string(output)
}

func TestBackupOfARunningServerWorksAtAnotherPath(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database string) {
		to := server.Storage{Data: filepath.Join(t.TempDir(), "moved & restored")}
		if database != "" {
			need.Program(t, "pg_dump")
			to.Database = dbtest.UnmigratedPostgres(t)
		}
		outside := filepath.Join(t.TempDir(), "private")
		require.NoError(t, os.WriteFile(outside, []byte("not the agent's"), 0o600))
		s := rig.Start(t, rig.Options{Database: database})
		team := s.NewTeam(domain.ProviderAnthropic, commands(
			"echo uncommitted > notes.txt && mkfifo pipe && ln -s "+outside+" link",
			"git fsck --no-progress --no-dangling && git show HEAD:README.md && cat notes.txt && readlink link"))
		first, _ := work(team)

		from, file := server.Storage{Data: s.Data, Database: database}, filepath.Join(t.TempDir(), "rouse.backup")
		assert.Empty(t, rouse(t, 0, "backup", file, from))
		info, err := os.Stat(file)
		require.NoError(t, err)
		assert.EqualValues(t, 0o600, info.Mode())
		assert.Equal(t, []string{"rouse.backup"}, namesIn(t, filepath.Dir(file)))
		assert.Contains(t, rouse(t, refused, "backup", filepath.Join(s.Data, "inside"), from), "outside the data directory")
		assert.Contains(t, rouse(t, refused, "backup", file, to), "no server has used")
		assert.Contains(t, rouse(t, refused, "restore", file, from), "another server is using")
		s.Stop()
		assert.Contains(t, rouse(t, refused, "restore", file, from), "is not empty")
		require.NoError(t, os.RemoveAll(s.Data))

		whole, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, size := range []int{0, len(whole) / 2, len(whole) - 1} {
			require.NoError(t, os.WriteFile(file+".cut", whole[:size], 0o600))
			assert.ErrorContains(t, to.Restore(t.Context(), file+".cut"), "cut short")
		}
		assert.Empty(t, rouse(t, 0, "restore", file, to))

		restored := rig.Start(t, rig.Options{Data: to.Data, Database: to.Database})
		assert.Equal(t, s.Token, restored.Token)
		team.Client = restored.Client
		team.Finish(first)
		assert.FileExists(t, filepath.Join(team.Worktree(), "notes.txt"))
		_, output := work(team)
		assert.Equal(t, "hello\nuncommitted\n"+outside, output)
		restored.Do(`mutation($id: ID!) { revertRun(id: $id) { id } }`, rig.Vars{"id": first})
		assert.NoFileExists(t, filepath.Join(team.Worktree(), "notes.txt"))
	})
}

func TestRestoreRefusesWhatNoBackupHoldsAndLeavesNothing(t *testing.T) {
	outside := t.TempDir()
	dir := func(name string) tar.Header { return tar.Header{Typeflag: tar.TypeDir, Name: name} }
	link := func(name string) tar.Header {
		return tar.Header{Typeflag: tar.TypeSymlink, Name: name, Linkname: outside}
	}
	for name, c := range map[string]struct {
		format, want string
		entries      []tar.Header
	}{
		"newer":             {"999", "upgrade Rouse", nil},
		"parent":            {"1", "cannot", []tar.Header{{Name: "data/../escaped"}}},
		"absolute":          {"1", "cannot", []tar.Header{{Name: outside + "/escaped"}}},
		"through a symlink": {"1", "cannot", []tar.Header{dir("data/a"), dir("data/a/b"), link("data/a/b/c"), {Name: "data/a/b/c/escaped"}}},
		"symlink at top":    {"1", "cannot", []tar.Header{link("data/conversations")}},
		"hard link":         {"1", "cannot", []tar.Header{{Typeflag: tar.TypeLink, Name: "data/x", Linkname: "database"}}},
	} {
		t.Run(name, func(t *testing.T) {
			var archive bytes.Buffer
			zipped := gzip.NewWriter(&archive)
			out := tar.NewWriter(zipped)
			manifest := `{"format": ` + c.format + `, "dialect": "sqlite", "data": "/old"}`
			require.NoError(t, out.WriteHeader(&tar.Header{Name: "manifest.json", Size: int64(len(manifest))}))
			_, err := out.Write([]byte(manifest))
			require.NoError(t, err)
			for _, header := range append([]tar.Header{{Name: "database"}}, c.entries...) {
				require.NoError(t, out.WriteHeader(&header))
			}
			require.NoError(t, out.Close())
			require.NoError(t, zipped.Close())
			file, data := filepath.Join(t.TempDir(), "backup"), filepath.Join(t.TempDir(), "data")
			require.NoError(t, os.WriteFile(file, archive.Bytes(), 0o600))

			assert.ErrorContains(t, server.Storage{Data: data}.Restore(t.Context(), file), c.want)
			assert.Equal(t, []string{"lock"}, namesIn(t, data))
			assert.Equal(t, []string{"data"}, namesIn(t, filepath.Dir(data)))
			assert.Empty(t, namesIn(t, outside))
		})
	}
}

func TestDataDirectoryFromANewerVersionIsLeftUntouched(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database string) {
		data := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(data, "format"), []byte("999\n"), 0o600))
		_, err := rig.TryStart(t, rig.Options{Data: data, Database: database})
		assert.Equal(t, fault.Conflict, fault.CodeOf(err))
		assert.ErrorContains(t, err, "upgrade Rouse")
		assert.Equal(t, []string{"format"}, namesIn(t, data))
	})
}
