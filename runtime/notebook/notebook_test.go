package notebook

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
)

func said(byAgent bool, text string) excerpt {
	m := &ent.Message{Text: text}
	if byAgent {
		m.Edges.Agent = &ent.Agent{Name: strings.Repeat("n", 200)}
	}
	return excerptOf(m)
}

func TestASummaryStaysBoundedAndKeepsItsNoteHoweverOftenItIsFolded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var summary string
		for range rapid.IntRange(1, 4).Draw(t, "folds") {
			d := digest{earlier: summary, note: strings.Repeat("ü", rapid.IntRange(0, maxNote).Draw(t, "note")), partial: rapid.Bool().Draw(t, "partial")}
			for _, size := range rapid.SliceOfN(rapid.IntRange(0, 800), rapid.IntRange(0, 60).Draw(t, "least"), 60).Draw(t, "sizes") {
				d.excerpts = append(d.excerpts, said(size%2 == 0, strings.Repeat("é", size)))
			}
			summary = d.String()
			require.LessOrEqual(t, length(summary), maxSummary)
			require.Contains(t, summary, d.note)
		}
	})
}

func TestAFullSummaryFavoursTheFirstRequestAndTheNewestOnes(t *testing.T) {
	var d digest
	for number := range 100 {
		d.excerpts = append(d.excerpts,
			said(false, fmt.Sprintf("Request %d. %s", number, strings.Repeat("x", 300))),
			said(true, fmt.Sprintf("%s Outcome %d.", strings.Repeat("x", 900), number)))
	}
	summary := d.String()
	assert.Regexp(t, `(?s)^Someone: Request 0\. x+\n\Q`+leftOut+`\E\n.*Request 90\..*Request 99\..*Outcome 99\.$`, summary)
	assert.Greater(t, strings.Count(summary, "Request"), strings.Count(summary, "Outcome"))
}

func TestAFullListTakesNoMoreItems(t *testing.T) {
	full, err := parseEdit("one more").apply(make([]domain.Todo, maxTodos-1))
	require.NoError(t, err)
	_, err = parseEdit("one more").apply(full)
	assert.Equal(t, fault.LimitExceeded, fault.CodeOf(err))
}
