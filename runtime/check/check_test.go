package check_test

import (
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
	"rouse/runtime/check"
)

func TestRulesTrimGoodValuesAndNameTheFieldOfBadOnes(t *testing.T) {
	text := func(field, value string) (string, error) {
		return strings.TrimSpace(value), check.Text(field, value, 12)
	}
	for name, c := range map[string]struct {
		rule      check.Rule
		good, bad []string
		tooLong   string
	}{
		"name": {
			rule:    check.Name,
			good:    []string{"a", "Fix the <b>build</b>", "👩‍💻 日本語", strings.Repeat("語", 200)},
			bad:     []string{"", " \t\n", "a\nb", "a\tb", "a\x00", "a\x1b[2J", "a\u2028b", "a\u0085b", "a\xff"},
			tooLong: strings.Repeat("a", 201),
		},
		"text": {
			rule:    text,
			good:    []string{"", "a\r\n\tb", "123456789"},
			bad:     []string{"a\x00", "a\xff"},
			tooLong: strings.Repeat("語", 5),
		},
		"email": {
			rule:    check.Email,
			good:    []string{"a@example.com", "a+b@localhost", "1+app[bot]@users.example.com", "é@例え.test"},
			bad:     []string{"", "a", "@b", "a@", "a@b@c", "a b@c", "A <a@b>", "a@b>", "a@b\nc", "a\u202e@b", "a\xff@b"},
			tooLong: strings.Repeat("a", 253) + "@b",
		},
		"ref": {
			rule:    check.Ref,
			good:    []string{"main", "HEAD", "feature/é-1", "v1.2.3", "refs/pull/7/head", "0123abcd"},
			bad:     []string{"", "--upload-pack=x", "a b", "a..b", "HEAD~1", "a:b", "a/", "a.lock", "a@{1}", "a\nb", ".a"},
			tooLong: strings.Repeat("a", 1025),
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, value := range c.good {
				got, err := c.rule("theField", " "+value+"\r\n")
				require.NoError(t, err)
				assert.Equal(t, value, got)
			}
			for _, value := range c.bad {
				_, err := c.rule("theField", value)
				assert.ErrorContains(t, err, "theField", "%q", value)
				assert.Equal(t, fault.BadInput, fault.CodeOf(err), "%q", value)
			}
			_, err := c.rule("theField", c.tooLong)
			assert.Equal(t, fault.LimitExceeded, fault.CodeOf(err))
		})
	}
}

func TestIDsKeepOrderAndTellNilFromEmpty(t *testing.T) {
	a, b := uuid.New(), uuid.New()
	for _, c := range []struct{ given, want []uuid.UUID }{
		{nil, nil},
		{[]uuid.UUID{}, []uuid.UUID{}},
		{[]uuid.UUID{b, a, b, a}, []uuid.UUID{b, a}},
		{make([]uuid.UUID, 100), []uuid.UUID{uuid.Nil}},
	} {
		got, err := check.IDs("ids", c.given)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
	_, err := check.IDs("ids", make([]uuid.UUID, 101))
	assert.Equal(t, fault.LimitExceeded, fault.CodeOf(err))
}

func TestOnlyAnOptionalFieldCanBeCleared(t *testing.T) {
	got, err := check.Optional("title", new(""), check.Name)
	require.NoError(t, err)
	assert.Nil(t, got)
	_, err = check.Given("name", new(""), check.Name)
	assert.Equal(t, fault.BadInput, fault.CodeOf(err))
}
