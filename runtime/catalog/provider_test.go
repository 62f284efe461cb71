package catalog

import (
	"math"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	. "rouse/runtime/account/accounttest"
	"rouse/runtime/price"
)

const storedURL = "https://stored.test/v1"

func TestProvidersAndPricesNeedTheServerOwner(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		id := f.provider(t, CreateProviderInput{Kind: domain.ProviderOpenAI, APIKey: new("key")}).ID
		Refused(t, fault.Forbidden, Err(f.CreateProvider(f.Owner, CreateProviderInput{Name: "x", Kind: domain.ProviderOpenAI})))
		Refused(t, fault.Forbidden, Err(f.UpdateProvider(f.Owner, id, UpdateProviderInput{})))
		Refused(t, fault.Forbidden, f.DeleteProvider(f.Owner, id))
		Refused(t, fault.Forbidden, Err(f.SetModelPrice(f.Owner, SetModelPriceInput{ProviderID: id, Model: "m"})))
		Refused(t, fault.Forbidden, Err(f.DeleteModelPrice(f.Owner, id, "m")))
		Refused(t, fault.Forbidden, Err(f.Endpoint(f.Owner, &ent.Agent{})))
		Refused(t, fault.NotFound, f.DeleteProvider(f.ServerOwner, uuid.New()))
	})
}

func TestBadAddressOrKeyIsRefusedWithoutRepeatingIt(t *testing.T) {
	for _, address := range []string{
		" ", "s3cret", "ftp://s3cret.test", "https://", "https://u:s3cret@a.test", "https://s3cret@a.test",
		"https://a.test/?key=s3cret", "https://a.test/#s3cret", "https://a.test/s3cret x", "https://a.test:s3cret",
	} {
		_, _, err := checkConnection(domain.ProviderOpenAI, &address, nil, nil)
		Refused(t, fault.BadInput, err)
		assert.NotContains(t, err.Error(), "s3cret")
	}
	for _, key := range []string{" ", "s3cret\r\nX-Other: 1", "s3cret\u200b", "s3cret\x00"} {
		_, _, err := checkConnection(domain.ProviderOpenAI, nil, &key, nil)
		Refused(t, fault.BadInput, err)
		assert.NotContains(t, err.Error(), "s3cret")
	}
	_, _, err := checkConnection(domain.ProviderOpenAI, nil, new(strings.Repeat("k", maxAPIKeyBytes+1)), nil)
	Refused(t, fault.LimitExceeded, err)
	_, _, err = checkConnection(domain.ProviderDemo, new(storedURL), nil, nil)
	Refused(t, fault.BadInput, err)
	_, _, err = checkConnection(domain.ProviderDemo, nil, new("key"), nil)
	Refused(t, fault.BadInput, err)
}

func TestKeyAndAddressResolveAsAPair(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		f.env["ANTHROPIC_API_KEY"], f.env["ANTHROPIC_BASE_URL"], f.env["OPENAI_API_KEY"] = "env-a\n", "https://env.test", "env-o"
		for _, c := range []struct {
			in   CreateProviderInput
			want [3]string
		}{
			{CreateProviderInput{Kind: domain.ProviderAnthropic, BaseURL: new(storedURL), APIKey: new(" own\n")}, [3]string{storedURL, "own", "STORE"}},
			{CreateProviderInput{Kind: domain.ProviderAnthropic, APIKey: new("own")}, [3]string{"", "own", "STORE"}},
			{CreateProviderInput{Kind: domain.ProviderAnthropic, BaseURL: new(storedURL)}, [3]string{storedURL, "", "NONE"}},
			{CreateProviderInput{Kind: domain.ProviderAnthropic}, [3]string{"https://env.test", "env-a", "SERVER_ENVIRONMENT"}},
			{CreateProviderInput{Kind: domain.ProviderOpenAI, BaseURL: new(""), APIKey: new("")}, [3]string{"", "env-o", "SERVER_ENVIRONMENT"}},
			{CreateProviderInput{Kind: domain.ProviderDemo}, [3]string{"", "", "NONE"}},
		} {
			id := f.provider(t, c.in).ID
			got, err := f.Endpoint(f.System, &ent.Agent{ProviderID: &id})
			require.NoError(t, err)
			assert.Equal(t, Endpoint{id, c.in.Kind, c.want[0], c.want[1], price.DefaultModel(c.in.Kind), domain.KeySource(c.want[2]), false}, got)
		}
	})
}

func TestStoredKeyIsSealedAndNeverFollowsANewAddress(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		created := f.provider(t, CreateProviderInput{Kind: domain.ProviderOpenAI, BaseURL: new(storedURL), APIKey: new("first-key")})
		assert.NotContains(t, string(f.DB.Provider.GetX(f.System, created.ID).SealedKey), "first-key")
		update := func(in UpdateProviderInput) []string {
			require.NoError(t, Err(f.UpdateProvider(f.ServerOwner, created.ID, in)))
			got, err := f.Endpoint(f.System, &ent.Agent{})
			require.NoError(t, err)
			return []string{got.BaseURL, got.APIKey}
		}
		for _, address := range []string{"https://other.test", ""} {
			Refused(t, fault.BadInput, Err(f.UpdateProvider(f.ServerOwner, created.ID, UpdateProviderInput{BaseURL: &address})))
		}
		assert.Equal(t, []string{storedURL, "first-key"}, update(UpdateProviderInput{Name: new("Renamed"), BaseURL: new(storedURL)}))
		Refused(t, fault.SecretUnreadable, Err(New(f.DB, newBox(t), f.opts).Endpoint(f.System, &ent.Agent{})))
		assert.Equal(t, []string{"", "second"}, update(UpdateProviderInput{BaseURL: new(""), APIKey: new("second")}))
		assert.Equal(t, []string{storedURL, ""}, update(UpdateProviderInput{BaseURL: new(storedURL), APIKey: new("")}))
	})
}

func TestAgentWithoutAProviderGetsTheOldestRealOneOrTheRemedy(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		agent := f.agent(t, CreateAgentInput{Name: "coder", Model: new("chosen")})
		refused := func(remedy string) {
			t.Helper()
			err := Err(f.Endpoint(f.System, agent))
			Refused(t, fault.NoProvider, err)
			assert.ErrorContains(t, err, remedy)
		}
		f.provider(t, CreateProviderInput{Kind: domain.ProviderDemo})
		refused("createProvider")
		oldest := f.provider(t, CreateProviderInput{Kind: domain.ProviderOpenAI})
		f.provider(t, CreateProviderInput{Kind: domain.ProviderAnthropic, APIKey: new("key")})
		refused("OPENAI_API_KEY")
		f.env["OPENAI_API_KEY"], f.env["OPENAI_BASE_URL"] = "key", "env.test"
		refused("OPENAI_BASE_URL")

		delete(f.env, "OPENAI_BASE_URL")
		got, err := f.Endpoint(f.System, agent)
		require.NoError(t, err)
		assert.Equal(t, []any{oldest.ID, "chosen"}, []any{got.ProviderID, got.Model})
	})
}

func TestEachKeyInTheEnvironmentGetsOneProvider(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		f.env["ANTHROPIC_API_KEY"] = " "
		variables, err := f.EnsureEnvironmentProviders(t.Context())
		require.NoError(t, err)
		assert.Empty(t, variables)
		assert.Zero(t, f.DB.Provider.Query().CountX(f.System))

		f.provider(t, CreateProviderInput{Kind: domain.ProviderOpenAI, BaseURL: new(storedURL)})
		f.env["ANTHROPIC_API_KEY"], f.env["OPENAI_API_KEY"] = "a", "o"
		assert.Equal(t, map[fault.Code]int{"": 8}, Race(8, func(int) error {
			variables, err := f.EnsureEnvironmentProviders(t.Context())
			assert.Equal(t, []string{"ANTHROPIC_API_KEY", "OPENAI_API_KEY"}, variables)
			return err
		}))
		providers := f.DB.Provider.Query().AllX(f.System)
		assert.Len(t, providers, 3)
		for _, provider := range providers {
			assert.Empty(t, provider.SealedKey)
		}
	})
}

func TestProviderCannotBeDeletedWhileAnActiveAgentNamesIt(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		id := f.provider(t, CreateProviderInput{Kind: domain.ProviderOpenAI}).ID
		require.NoError(t, Err(f.SetModelPrice(f.ServerOwner, SetModelPriceInput{ProviderID: id, Model: "m"})))
		agent := f.agent(t, CreateAgentInput{Name: "coder", ProviderID: &id})
		err := f.DeleteProvider(f.ServerOwner, id)
		Refused(t, fault.Conflict, err)
		assert.ErrorContains(t, err, "coder")

		require.NoError(t, Err(f.ArchiveAgent(f.Admin, agent.ID)))
		require.NoError(t, f.DeleteProvider(f.ServerOwner, id))
		assert.Nil(t, f.DB.Agent.GetX(f.System, agent.ID).ProviderID)
		assert.Zero(t, f.DB.ModelPrice.Query().CountX(f.System))

		for range 10 {
			id := f.provider(t, CreateProviderInput{Kind: domain.ProviderOpenAI}).ID
			codes := Race(2, func(i int) error {
				if i == 0 {
					return f.DeleteProvider(f.ServerOwner, id)
				}
				return Err(f.CreateAgent(f.Admin, CreateAgentInput{WorkspaceID: f.Home, Name: id.String(), ProviderID: &id}))
			})
			assert.Equal(t, []int{1, 1}, []int{codes[""], codes[fault.Conflict] + codes[fault.NotFound]}, codes)
		}
	})
}

func TestSetPriceWinsOverTheCatalogueUntilDeleted(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		kind := domain.ProviderAnthropic
		id, model := f.provider(t, CreateProviderInput{Kind: kind}).ID, price.DefaultModel(kind)
		priceAt := func(providerID uuid.UUID, model string) []any {
			got, priced, err := f.Price(f.System, Endpoint{ProviderID: providerID, Kind: kind}, model)
			require.NoError(t, err)
			return []any{got, priced}
		}
		set := func(in SetModelPriceInput) error {
			in.ProviderID = id
			return Err(f.SetModelPrice(f.ServerOwner, in))
		}
		listed, _ := price.Lookup(kind, model)
		assert.Equal(t, []any{price.Price{}, false}, priceAt(id, "a-local"))
		assert.Equal(t, map[fault.Code]int{"": 6}, Race(6, func(int) error { return set(SetModelPriceInput{Model: model, Input: 9, Output: 9}) }))
		require.NoError(t, set(SetModelPriceInput{Model: model, Input: 1.1, Output: 2, CacheRead: new(0.075)}))
		require.NoError(t, set(SetModelPriceInput{Model: "a-local"}))
		for _, bad := range []SetModelPriceInput{{}, {Model: model, Input: -1}, {Model: model, Output: math.Inf(1)}} {
			Refused(t, fault.BadInput, set(bad))
		}

		prices, err := f.Prices(f.Viewer, id)
		require.NoError(t, err)
		assert.Equal(t, [][]*ModelPrice{{{Model: "a-local"}, {model, 1.1, 2, 0.075, 1.1}}}, prices)
		assert.Equal(t, []any{price.Price{Input: 1_100_000, Output: 2_000_000, CacheRead: 75_000, CacheWrite: 1_100_000}, true}, priceAt(id, model))
		assert.Equal(t, []any{price.Price{}, true}, priceAt(id, "a-local"))
		assert.Equal(t, []any{listed, true}, priceAt(f.provider(t, CreateProviderInput{Kind: kind}).ID, model))

		require.NoError(t, Err(f.DeleteModelPrice(f.ServerOwner, id, model)))
		assert.Equal(t, []any{listed, true}, priceAt(id, model))
		Refused(t, fault.NotFound, Err(f.DeleteModelPrice(f.ServerOwner, id, model)))
	})
}
