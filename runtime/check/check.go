// Package check holds the rules for input that many mutations share.
// Each takes the field's name, which its error repeats.
package check

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"rouse/fault"
)

const (
	maxNameLength = 200
	maxEmailBytes = 254
	maxRefBytes   = 1024
	maxIDs        = 100
)

// MaxCents is the largest amount of money that is taken as meant: a million dollars.
const MaxCents = 100_000_000

// Name returns value trimmed, if it is one line of 1 to 200 characters.
func Name(field, value string) (string, error) {
	value = strings.TrimSpace(value)
	switch {
	case value == "":
		return "", fault.New(fault.BadInput, "%s is empty", field)
	case len(value) > maxNameLength*utf8.UTFMax || utf8.RuneCountInString(value) > maxNameLength:
		return "", fault.New(fault.LimitExceeded, "%s is limited to %d characters", field, maxNameLength)
	case !utf8.ValidString(value):
		return "", fault.New(fault.BadInput, "%s is not valid UTF-8", field)
	case strings.ContainsFunc(value, breaksLine):
		return "", fault.New(fault.BadInput, "%s must be one line, without control characters", field)
	}
	return value, nil
}

func breaksLine(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }

// Text accepts what both databases store unchanged, up to maxBytes.
func Text(field, value string, maxBytes int) error {
	switch {
	case len(value) > maxBytes:
		return fault.New(fault.LimitExceeded, "%s has %d bytes, and the limit is %d", field, len(value), maxBytes)
	case !utf8.ValidString(value):
		return fault.New(fault.BadInput, "%s is not valid UTF-8", field)
	case strings.ContainsRune(value, 0):
		return fault.New(fault.BadInput, "%s contains a NUL character", field)
	}
	return nil
}

// Storable replaces what Text would refuse in text that is not a person's input. It must see the whole
// text, since a piece may end in the middle of a character.
func Storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}

// address allows square brackets, which forges use in the addresses of bots.
var address = regexp.MustCompile(`^[^@<>,;:"\\\pZ\pC]+@[^@<>,;:"\\\pZ\pC]+$`)

// Email returns value trimmed, if it is a bare address that can stand in a git identity.
func Email(field, value string) (string, error) {
	value = strings.TrimSpace(value)
	if err := Text(field, value, maxEmailBytes); err != nil {
		return "", err
	}
	if !address.MatchString(value) {
		return "", fault.New(fault.BadInput, "%s must be a plain address such as name@example.com, not %q", field, value)
	}
	return value, nil
}

// notInRefs is what git forbids in a ref's name, and a start that it would read as an option.
var notInRefs = regexp.MustCompile(`[\x00-\x20\x7f~^:?*\[\\]|\.\.|@\{|//|^[-/]|/$|\.$|(^|/)\.|\.lock(/|$)`)

// Ref returns value trimmed, if it could name a branch, a tag or a commit.
func Ref(field, value string) (string, error) {
	value = strings.TrimSpace(value)
	if err := Text(field, value, maxRefBytes); err != nil {
		return "", err
	}
	if value == "" || notInRefs.MatchString(value) {
		return "", fault.New(fault.BadInput, "%s must name a branch, tag or commit, which %.80q cannot", field, value)
	}
	return value, nil
}

// IDs returns up to 100 ids without repeats, in order. Nil stays nil, and empty stays empty.
func IDs(field string, ids []uuid.UUID) ([]uuid.UUID, error) {
	if len(ids) > maxIDs {
		return nil, fault.New(fault.LimitExceeded, "%s has %d ids, and the limit is %d", field, len(ids), maxIDs)
	}
	distinct := ids[:0:0]
	for _, id := range ids {
		if !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
	}
	return distinct, nil
}

// Cents accepts an amount from zero to MaxCents.
func Cents(field string, cents int) error {
	if cents < 0 || cents > MaxCents {
		return fault.New(fault.BadInput, "%s must be from 0 to %d cents ($1,000,000), not %d", field, MaxCents, cents)
	}
	return nil
}

// Rule checks a value, and returns it as it is to be stored.
type Rule func(field, value string) (string, error)

// Given applies rule to a value that may be left out, and then stays nil.
func Given(field string, value *string, rule Rule) (*string, error) {
	if value == nil {
		return nil, nil
	}
	checked, err := rule(field, *value)
	if err != nil {
		return nil, err
	}
	return &checked, nil
}

// Optional is Given for a field that an empty string clears. That too gives nil.
func Optional(field string, value *string, rule Rule) (*string, error) {
	if Clears(value) {
		return nil, nil
	}
	return Given(field, value, rule)
}

// Clears reports whether value asks for an optional field to be cleared.
func Clears(value *string) bool { return value != nil && *value == "" }

// NotBoth refuses an update that sets a field and also clears it.
func NotBoth(field string, set bool, clearField string, cleared bool) error {
	if set && cleared {
		return fault.New(fault.BadInput, "give %s or %s, not both", field, clearField)
	}
	return nil
}
