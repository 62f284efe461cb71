package guardrail_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/runtime/guardrail"
)

func TestNestingPastTheLimitIsUnknownAndDoesNotOverflowTheStack(t *testing.T) {
	for _, opener := range []string{"(", "$(", "{ ", `"$(`, "${a:-", "if ", "((!", "f() "} {
		command := strings.Repeat(opener, 4<<20/len(opener))
		assert.Equal(t, domain.Deny, judge(policy("SPACE DENY rm"), command).Decision, opener)
	}
	for _, command := range []string{"echo $((" + strings.Repeat("1+", 5000) + "1))", strings.Repeat(" ", 8<<20+1)} {
		assert.Equal(t, domain.Deny, judge(policy("SPACE DENY rm"), command).Decision)
	}
}

func TestLongCommandsAreReadToTheEnd(t *testing.T) {
	for _, start := range []string{
		strings.Repeat("a && ", 20000), strings.Repeat("a | ", 20000),
		"cat > x <<'E'\n" + strings.Repeat("((( rm $( \n", 100000) + "E\n",
		strings.Repeat("( ", 100) + "a" + strings.Repeat(" )", 100) + ";",
	} {
		assert.Equal(t, domain.Prompt, judge(policy("SPACE DENY rm"), start+"gh pr create").Decision)
	}
}

func FuzzCommand(f *testing.F) {
	for _, template := range hidingPlaces {
		f.Add(strings.ReplaceAll(template, "CMD", "git -C .. push $x {a,b} > ~/[c]"))
	}
	strict := policy("SPACE DENY PROCESS_SPAWN")
	mixed := policy("SPACE DENY rm -rf /", "AGENT ALLOW git push", "AGENT PROMPT SECRET_ACCESS")
	f.Fuzz(func(t *testing.T, command string) {
		action := guardrail.ForCommand(command, place)
		require.Equal(t, domain.Deny, strict.Judge(action).Decision)
		require.NotEmpty(t, mixed.Judge(action).Reason)
		if prefix, err := guardrail.ParsePrefix(command); err == nil {
			again, err := guardrail.ParsePrefix(prefix)
			require.NoError(t, err)
			require.Equal(t, prefix, again)
		}
	})
}

// BenchmarkLargeCommand shows linear time as the same speed at both sizes.
func BenchmarkLargeCommand(b *testing.B) {
	p := policy("SPACE DENY rm -rf /", "AGENT ALLOW git push")
	for _, shape := range []struct{ name, start, unit, end string }{
		{"document", "cat > x <<E\n", "some text $x\n", "E"},
		{"documents", "", "cat <<E\nx\nE\n", ""},
		{"list", "", "echo x > y && ", "a"},
		{"arguments", "rm ", "a/b ", ""},
		{"options", "env ", "-S a ", "b"},
		{"cd", "", "cd a; touch b; ", ""},
		{"eval", "", "eval ", "a"},
		{"find", "find . ", `-exec a {} \; `, ""},
		{"braces", "a ", "{[a,", ""},
		{"quotes", "a ", `"b"'c'`, ""},
	} {
		for _, size := range []int{1 << 20, 4 << 20} {
			command := shape.start + strings.Repeat(shape.unit, size/len(shape.unit)) + shape.end
			b.Run(fmt.Sprintf("%s/%dMiB", shape.name, size>>20), func(b *testing.B) {
				b.SetBytes(int64(len(command)))
				for b.Loop() {
					judge(p, command)
				}
			})
		}
	}
}
