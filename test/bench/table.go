//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// table is the report, in Markdown.
type table struct{ lines, notes []string }

// target bounds the ratio of Rouse's figure to the reference's.
type target struct {
	ratio   float64
	isFloor bool
}

func atLeast(ratio float64) target { return target{ratio, true} }

func atMost(ratio float64) target { return target{ratio, false} }

func (t target) metBy(ratio float64) bool {
	if t.isFloor {
		return ratio >= t.ratio
	}
	return ratio <= t.ratio
}

func (t target) String() string {
	if t.isFloor {
		return fmt.Sprintf("≥ %g×", t.ratio)
	}
	return fmt.Sprintf("≤ %g×", t.ratio)
}

// compare takes a reference of zero as one that was left out.
func (t *table) compare(measure, unit string, ours, theirs float64, reference string, want target) {
	if theirs == 0 {
		t.add(measure, figure(ours)+unit, reference+" was left out", "", want.String(), "not judged")
		return
	}
	ratio := ours / theirs
	t.add(measure, figure(ours)+unit, fmt.Sprintf("%s%s, %s", figure(theirs), unit, reference), figure(ratio)+"×", want.String(), verdict(want.metBy(ratio)))
}

func (t *table) add(cells ...string) {
	t.lines = append(t.lines, "| "+strings.Join(cells, " | ")+" |\n")
}

func (t *table) note(format string, args ...any) {
	t.notes = append(t.notes, "- "+fmt.Sprintf(format, args...)+"\n")
}

func (t *table) String() string {
	return "\n| Measure | Rouse | Reference | Ratio | Target | Result |\n|---|---|---|---|---|---|\n" +
		strings.Join(t.lines, "") + "\n" + strings.Join(t.notes, "")
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "missed"
}

// figure keeps three significant digits.
func figure(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	if rounded < 1000 {
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return count(int(rounded))
}

func count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}
