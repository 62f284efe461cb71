package backup

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Root can read anything, so no real directory would show this wherever the tests run.
func TestOnlyWhatAnAgentCanMakeUnreadableIsLeftOut(t *testing.T) {
	for name, leftOut := range map[string]bool{
		"data/conversations/c/home": true, "data/conversations/c/work": true, "data/conversations/c/work/app/file": true,
		"data/conversations/c/worktrees": false, "data/repos/r/mirror.git": false, "data/secret.key": false,
	} {
		var warned bool
		err := packer{warn: func(string) { warned = true }}.unreadable(name, fs.ErrPermission)
		assert.Equal(t, leftOut, warned, name)
		assert.Equal(t, leftOut, err == nil, name)
	}
}
