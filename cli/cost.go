package cli

import (
	"context"
	"slices"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/fault"
)

// CostCommand is `rouse cost`.
type CostCommand struct {
	By   []string `placeholder:"KEY" enum:"day,agent,model,conversation" default:"day" help:"Group by one or more of ${enum}. Default: day."`
	From string   `placeholder:"YYYY-MM-DD" help:"The first day, in UTC. Default: the first of the last day's month."`
	To   string   `placeholder:"YYYY-MM-DD" help:"The last day, in UTC. Default: today."`
	CSV  bool     `name:"csv" help:"Print CSV that is safe to open in a spreadsheet."`
	WorkspaceChoice
	Connection
}

func (o *CostCommand) Run(ctx context.Context, env *Env) error {
	var keys []domain.SpendKey
	for _, by := range o.By {
		if key := *enumValue[domain.SpendKey](&by); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 {
		return fault.New(fault.BadInput, "--by is empty: give day, agent, model or conversation")
	}
	c := o.open(env, false)
	workspace, err := o.findWorkspace(ctx, c)
	if err != nil {
		return err
	}
	found, err := api.GetSpend(ctx, c, workspace.Id, optional(o.From), optional(o.To), keys, o.CSV)
	if err != nil {
		return err
	}
	switch report := found.Spend; {
	case o.CSV:
		c.screen.Export(report.Csv)
	case len(report.Rows) == 0:
		c.screen.Note("The workspace %s used nothing from %s to %s, UTC.", workspace.Name, report.From, report.To)
	default:
		c.screen.Note("The workspace %s, from %s to %s, UTC.", workspace.Name, report.From, report.To)
		c.screen.Spend(report, keys)
	}
	return c.screen.Err()
}
