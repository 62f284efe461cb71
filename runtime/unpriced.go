package runtime

import (
	"context"

	"rouse/ent"
)

// UnpricedModel names an agent's model if that is known to have no price, so that work under a budget can be
// refused before it begins. What it cannot tell is left to the meter, which judges every run.
func (p *Parts) UnpricedModel(ctx context.Context, agent *ent.Agent) (string, error) {
	driver := p.Drivers[driverName(agent)]
	if driver == nil || driver.OwnLogin {
		return "", nil
	}
	return p.Catalog.Unpriced(ctx, agent, driver.Capabilities().Providers)
}
