package cli

import (
	"fmt"
	"regexp"
	"strconv"

	"rouse/fault"
)

var (
	// Seven digits of dollars keep the cents within GraphQL's Int.
	dollarAmount = regexp.MustCompile(`^\$?(\d{1,7})(?:\.(\d{1,2}))?$`)
	goalCommand  = regexp.MustCompile(`(?i)^(\s*(?:[@＠]\S+\s+)*/(?:goal|loop):?)(\s|$)`)
)

// parseBudget turns --budget into cents, or nil if it was not given.
func parseBudget(amount *string) (*int, error) {
	if amount == nil {
		return nil, nil
	}
	if parts := dollarAmount.FindStringSubmatch(*amount); parts != nil {
		if cents, err := strconv.Atoi(parts[1] + (parts[2] + "00")[:2]); err == nil && cents > 0 {
			return &cents, nil
		}
	}
	return nil, fault.New(fault.BadInput, "--budget takes dollars above zero, in at most seven digits and two decimals, such as 20, 20.50 or '$20' in quotes, and not %q", *amount)
}

// withGoalBudget gives /goal and /loop their own flag. Without quotes, `rouse run /goal ... --budget 20`
// loses it to this program, and the goal would go on to the default budget.
func withGoalBudget(task string, cents *int) string {
	if cents == nil {
		return task
	}
	return goalCommand.ReplaceAllString(task, fmt.Sprintf("${1} --budget %d.%02d${2}", *cents/100, *cents%100))
}
