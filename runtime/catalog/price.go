package catalog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/batch"
	"rouse/ent/modelprice"
	"rouse/fault"
	"rouse/internal/ptr"
	"rouse/runtime/check"
	"rouse/runtime/price"
)

const microsPerDollar = 1e6

// ModelPrice is in US dollars per million tokens.
type ModelPrice struct {
	Model      string  `json:"model"`
	Input      float64 `json:"input"`
	Output     float64 `json:"output"`
	CacheRead  float64 `json:"cacheRead"`
	CacheWrite float64 `json:"cacheWrite"`
}

// InDollars is a model's price as the API shows it.
func InDollars(model string, p price.Price) *ModelPrice {
	return &ModelPrice{
		Model:      model,
		Input:      float64(p.Input) / microsPerDollar,
		Output:     float64(p.Output) / microsPerDollar,
		CacheRead:  float64(p.CacheRead) / microsPerDollar,
		CacheWrite: float64(p.CacheWrite) / microsPerDollar,
	}
}

// SetModelPriceInput is the GraphQL input of that name.
type SetModelPriceInput struct {
	ProviderID uuid.UUID
	Model      string
	Input      float64
	Output     float64
	CacheRead  *float64
	CacheWrite *float64
}

// SetModelPrice replaces the whole price. A cache price that is left out is the input price.
func (s *Service) SetModelPrice(ctx context.Context, in SetModelPriceInput) (*ent.Provider, error) {
	return s.changeProvider(ctx, in.ProviderID, func(ctx context.Context, current *ent.Provider) (*ent.Provider, error) {
		model, err := check.Name("model", in.Model)
		if err != nil {
			return nil, err
		}
		rates, err := price.FromDollars(in.Input, in.Output, in.CacheRead, in.CacheWrite)
		if err != nil {
			return nil, err
		}
		if _, err := s.deletePrice(ctx, current.ID, model); err != nil {
			return nil, err
		}
		return current, s.db.ModelPrice.Create().SetProviderID(current.ID).SetModel(model).
			SetInput(rates.Input).SetOutput(rates.Output).SetCacheRead(rates.CacheRead).SetCacheWrite(rates.CacheWrite).Exec(ctx)
	})
}

// DeleteModelPrice deletes a price that SetModelPrice set.
func (s *Service) DeleteModelPrice(ctx context.Context, providerID uuid.UUID, model string) (*ent.Provider, error) {
	return s.changeProvider(ctx, providerID, func(ctx context.Context, current *ent.Provider) (*ent.Provider, error) {
		model, err := check.Name("model", model)
		if err != nil {
			return nil, err
		}
		deleted, err := s.deletePrice(ctx, providerID, model)
		if err == nil && deleted == 0 {
			return nil, fault.New(fault.NotFound, "the provider %q has no price set for %q", current.Name, model)
		}
		return current, err
	})
}

func (s *Service) deletePrice(ctx context.Context, providerID uuid.UUID, model string) (int, error) {
	return s.db.ModelPrice.Delete().Where(modelprice.ProviderID(providerID), modelprice.Model(model)).Exec(ctx)
}

// Prices lists the prices that were set for each provider, by model.
func (s *Service) Prices(ctx context.Context, providerIDs ...uuid.UUID) ([][]*ModelPrice, error) {
	all, err := batch.Many(providerIDs, func(row *ent.ModelPrice) uuid.UUID { return row.ProviderID }, func(ids []uuid.UUID) ([]*ent.ModelPrice, error) {
		return s.db.ModelPrice.Query().Where(modelprice.ProviderIDIn(ids...)).All(ctx)
	})
	return batch.Map(all, func(rows []*ent.ModelPrice) []*ModelPrice {
		slices.SortFunc(rows, func(a, b *ent.ModelPrice) int { return strings.Compare(a.Model, b.Model) })
		return batch.Map(rows, func(row *ent.ModelPrice) *ModelPrice { return InDollars(row.Model, priceOf(row)) })
	}), err
}

// Price returns the price set for exactly this model at the endpoint's provider, or else
// the catalogue's. It is false for a model with neither.
func (s *Service) Price(ctx context.Context, endpoint Endpoint, model string) (price.Price, bool, error) {
	row, err := s.db.ModelPrice.Query().Where(modelprice.ProviderID(endpoint.ProviderID), modelprice.Model(model)).Only(ctx)
	if ent.IsNotFound(err) {
		listed, ok := price.Lookup(endpoint.Kind, model)
		return listed, ok, nil
	}
	if err != nil {
		return price.Price{}, false, err
	}
	return priceOf(row), true, nil
}

// Unpriced names the agent's model if that has no price at the provider that its runs would use, and is otherwise
// empty. usable is the kinds that its adapter takes. It needs no key.
func (s *Service) Unpriced(ctx context.Context, agent *ent.Agent, usable []domain.ProviderKind) (string, error) {
	agent, err := s.WithProvider(ctx, agent, usable)
	if err != nil {
		return "", err
	}
	found, err := s.providerOf(ctx, agent)
	if err != nil || found.Kind == domain.ProviderDemo || !slices.Contains(usable, found.Kind) {
		return "", err
	}
	model := cmp.Or(ptr.Value(agent.Model), price.DefaultModel(found.Kind))
	if _, priced, err := s.Price(ctx, Endpoint{ProviderID: found.ID, Kind: found.Kind}, model); priced || err != nil {
		return "", err
	}
	return model, nil
}

func priceOf(row *ent.ModelPrice) price.Price {
	return price.Price{Input: row.Input, Output: row.Output, CacheRead: row.CacheRead, CacheWrite: row.CacheWrite}
}
