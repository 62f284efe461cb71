package transport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"rouse/fault"
)

func nested(depth int) string {
	return strings.Repeat("{ self ", depth-1) + "{ viewer }" + strings.Repeat("}", depth-1)
}

// chain defines F0 to Fn. Each but the last is link, with NEXT spreading the one after it.
func chain(n int, link string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "fragment F%d on Query { %s }\n", i, strings.ReplaceAll(link, "NEXT", fmt.Sprintf("...F%d", i+1)))
	}
	return fmt.Sprintf("%sfragment F%d on Query { viewer }", &text, n)
}

func TestQueriesWithinTheLimitsLoad(t *testing.T) {
	for name, query := range map[string]string{
		"introspection":             introspection.Query,
		"deepest":                   nested(maxDepth),
		"deepest through fragments": "{ ...F0 }" + chain(maxDepth-1, "self { ... on Query { NEXT } }"),
		"longest":                   "{viewer}" + strings.Repeat(" ", maxQueryBytes-len("{viewer}")),
		"most repeats":              "{" + strings.Repeat(" viewer", 200) + "}",
	} {
		_, err := newDocuments(testSchema).load(query)
		require.NoError(t, err, name)
	}
}

func TestQueriesPastALimitAreRefused(t *testing.T) {
	for name, tc := range map[string]struct{ query, message string }{
		"text":                    {"{viewer}" + strings.Repeat(" ", maxQueryBytes), "256 KiB"},
		"tokens":                  {"{ echo(value: [" + strings.Repeat("1 ", maxTokens) + "]) }", "tokens"},
		"brackets":                {"{ echo(value: " + strings.Repeat("[", 2000), "brackets"},
		"depth":                   {nested(maxDepth + 1), "20 fields deep"},
		"depth through fragments": {"{ ...F0 }" + chain(maxDepth, "self { ... on Query { NEXT } }"), "20 fields deep"},
		"doubling spreads":        {"{ ...F0 }" + chain(60, "NEXT NEXT"), "pairs"},
		"multiplying aliases":     {"{ ...F0 }" + chain(18, "a: self { NEXT } b: self { NEXT } c: self { NEXT }"), "selections"},
		"chained fragments":       {"{ ...F0 }" + chain(maxNesting, "NEXT"), "nests fragments"},
		"repeats":                 {"{" + strings.Repeat(" viewer", 201) + "}", "pairs"},
		"spreads":                 {"{" + strings.Repeat(" ...Unknown", 201) + "}", "pairs"},
		"wrapped repeats":         {"{ ... {" + strings.Repeat(" viewer", 200) + "} }", "pairs"},
		"an unused fragment":      {"{ viewer } fragment F on Query {" + strings.Repeat(" viewer", 201) + "}", "pairs"},
	} {
		_, err := newDocuments(testSchema).load(tc.query)
		require.ErrorContains(t, err, tc.message, name)
		require.Equal(t, fault.LimitExceeded, fault.CodeOf(err), name)
	}
}

func TestCyclesAndUnknownFragmentsAreLeftToValidation(t *testing.T) {
	for _, query := range []string{"{ ...F } fragment F on Query { self { ...F } }", "{ ...Unknown }"} {
		_, err := newDocuments(testSchema).load(query)
		var errs gqlerror.List
		require.ErrorAs(t, err, &errs)
		require.Equal(t, "GRAPHQL_VALIDATION_FAILED", errs[0].Extensions["code"])
	}
}

func TestTheCacheDropsTheLeastRecentlyUsedToStayWithinItsBytes(t *testing.T) {
	docs := newDocuments(testSchema)
	const idle, busy = "{ idle: viewer }", "{ busy: viewer }"
	_, err := docs.load(idle)
	require.NoError(t, err)
	first, err := docs.load(busy)
	require.NoError(t, err)

	for i := range 10 {
		docs.remember(&document{query: fmt.Sprint(i), bytes: cacheBytes / 4})
		again, err := docs.load(busy)
		require.NoError(t, err)
		require.Same(t, first, again)
		require.LessOrEqual(t, docs.bytes, cacheBytes)
	}
	require.Nil(t, docs.recall(idle))
	require.Len(t, docs.byQuery, 4)
}
