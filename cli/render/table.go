package render

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"rouse/cli/api"
)

const (
	nameWidth = 32
	taskWidth = 50
)

// table aligns the lines that fill writes, whose cells end at tabs.
func (s *Screen) table(fill func(columns io.Writer)) {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fill(columns)
	_ = columns.Flush() // A Builder cannot fail.
	s.flow(normal, table.String())
}

// Runs writes a table, or one JSON object for each run.
func (s *Screen) Runs(runs []*api.ListedRun) {
	if s.json {
		for _, run := range runs {
			s.object(run)
		}
		return
	}
	s.table(func(columns io.Writer) {
		fmt.Fprintln(columns, "RUN\tCREATED\tAGENT\tSTATUS\tTIME\tCOST\tTASK")
		for _, run := range runs {
			var task string
			if run.Message != nil {
				task = run.Message.Text
			} else if run.Task != nil {
				task = *run.Task
			}
			fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", run.Id, run.CreatedAt.Local().Format("2006-01-02 15:04"),
				Line(run.Agent.Name, nameWidth), state(run.Run), elapsed("", run.Run), cost(run.TotalUsage)+source(run.Run), Line(task, taskWidth))
		}
	})
}
