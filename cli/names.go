package cli

import (
	"fmt"
	"regexp"
	"strings"
)

// maxSlugLength leaves room for a number within the server's limit on names.
const maxSlugLength = 58

var notInNames = regexp.MustCompile(`[^\pL\p{Nd}._]+`)

// slug makes text fit to name a repo or an agent. It may return nothing.
func slug(text string) string {
	const separators = "-._"
	runes := []rune(strings.TrimLeft(notInNames.ReplaceAllString(text, "-"), separators))
	return strings.TrimRight(string(runes[:min(len(runes), maxSlugLength)]), separators)
}

// enumValue turns a flag's act-freely into the API's ACT_FREELY.
func enumValue[T ~string](flag *string) *T {
	if flag == nil {
		return nil
	}
	return new(T(strings.ToUpper(strings.ReplaceAll(*flag, "-", "_"))))
}

// freeName returns the first of base, base-2, base-3 and so on that is usable.
func freeName(base string, usable func(string) bool) string {
	name := base
	for n := 2; !usable(name); n++ {
		name = fmt.Sprintf("%s-%d", base, n)
	}
	return name
}
