package worktree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/test/gittest"
)

// largeSource has 5,000 files of about 4 KB in 250 directories.
func largeSource(b *testing.B) Source {
	files := map[string]string{".gitignore": "*.log\nbuild/\n/dist\n"}
	for i := range 5000 {
		files[fmt.Sprintf("pkg%d/file%d.go", i%250, i)] = strings.Repeat(fmt.Sprintf("// line of %d\n", i), 256)
	}
	return sourceAt(gittest.NewRepo(b, files))
}

func BenchmarkProvision(b *testing.B) {
	source, disk := largeSource(b), gittest.XFS(b)
	for _, backend := range []domain.WorktreeBackend{domain.WorktreeClone, domain.WorktreeReflink} {
		m, id, wants := open(b, disk, backend), uuid.New(), []Want{{Source: source}}
		provision := func(b *testing.B) {
			_, err := m.Provision(b.Context(), id, wants)
			require.NoError(b, err)
		}
		provision(b)
		b.Run(string(backend)+"/new", func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				require.NoError(b, m.Remove(id))
				b.StartTimer()
				provision(b)
			}
		})
		b.Run(string(backend)+"/spare", func(b *testing.B) {
			m.KeepSpares(1, func(err error) { b.Error(err) })()
			m.stock.want(source, gittest.Git(b, source.Location, "rev-parse", "HEAD"))
			for b.Loop() {
				b.StopTimer()
				require.NoError(b, m.Remove(id))
				require.NoError(b, m.restock(b.Context()))
				b.StartTimer()
				provision(b)
			}
		})
		b.Run(string(backend)+"/existing", func(b *testing.B) {
			for b.Loop() {
				provision(b)
			}
		})
	}
}
