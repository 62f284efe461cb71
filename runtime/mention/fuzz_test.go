package mention

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzFind(f *testing.F) {
	f.Add("Coder", "hi @coder, `@qa` a@qa.com https://x.y/@qa\n```\n@qa\n```")
	f.Add("İş 2", "＠İŞ 2/@qa")
	f.Fuzz(func(t *testing.T, name, text string) {
		handles := []string{"qa"}
		if handle, err := Handle(name); err == nil {
			handles = append(handles, handle)
			require.Equal(t, []string{handle}, Find("@"+name+" look", []string{handle}), "every valid name can be mentioned")
		}
		found := Find(text, handles)
		require.Subset(t, handles, found)
		require.Len(t, slices.Compact(slices.Sorted(slices.Values(found))), len(found))
	})
}
