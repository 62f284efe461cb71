package catalog

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	. "rouse/runtime/account/accounttest"
)

func TestAgentsAreManagedByAdminsOfTheirWorkspace(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		id := f.agent(t, CreateAgentInput{Name: "coder"}).ID
		for code, person := range map[fault.Code]context.Context{fault.Forbidden: f.Member, fault.NotFound: f.Outsider} {
			Refused(t, code, Err(f.CreateAgent(person, CreateAgentInput{WorkspaceID: f.Home, Name: "new"})))
			Refused(t, code, Err(f.UpdateAgent(person, id, UpdateAgentInput{})))
			Refused(t, code, Err(f.ArchiveAgent(person, id)))
		}
		Refused(t, fault.NotFound, Err(f.CreateAgent(f.ServerOwner, CreateAgentInput{WorkspaceID: uuid.New(), Name: "new"})))

		// The admin manages both workspaces, and still cannot link them.
		Refused(t, fault.NotFound, Err(f.CreateAgent(f.Admin, CreateAgentInput{WorkspaceID: f.Away, Name: "coder", ReportsToID: &id})))
		away, err := f.CreateAgent(f.Admin, CreateAgentInput{WorkspaceID: f.Away, Name: "coder"})
		require.NoError(t, err)
		Refused(t, fault.NotFound, Err(f.UpdateAgent(f.Admin, id, UpdateAgentInput{ReportsToID: &away.ID})))
	})
}

func TestAgentSettingsAreKeptUnlessGivenOrCleared(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		lead := f.agent(t, CreateAgentInput{Name: " lead ", Model: new(""), Persona: new("")})
		assert.Equal(t, []any{"lead", domain.AgentActive, domain.AgentGeneral, domain.AdapterHarness},
			[]any{lead.Name, lead.Status, lead.Role, lead.Adapter})
		assert.Nil(t, lead.Model)

		optional := func(a *ent.Agent) []any {
			return []any{a.ProviderID, a.Model, a.Effort, a.Persona, a.SystemPrompt, a.ReportsToID}
		}
		in := CreateAgentInput{
			Name: "coder", Role: new(domain.AgentCoder), ProviderID: &f.provider(t, CreateProviderInput{Kind: domain.ProviderDemo}).ID,
			Model: new("m"), Effort: new(domain.EffortHigh), Persona: new(" Terse.\r\n"),
			SystemPrompt: new(strings.Repeat("é", maxPromptBytes/2)), ReportsToID: &lead.ID,
		}
		id := f.agent(t, in).ID
		for _, bad := range []UpdateAgentInput{
			{Name: new("")}, {Name: new("a@b")}, {Model: new("a\nb")}, {Persona: new("a\x00")},
			{ProviderID: in.ProviderID, ClearProvider: true}, {Effort: in.Effort, ClearEffort: true}, {ReportsToID: &lead.ID, ClearReportsTo: true},
		} {
			Refused(t, fault.BadInput, Err(f.UpdateAgent(f.Admin, id, bad)))
		}
		Refused(t, fault.LimitExceeded, Err(f.UpdateAgent(f.Admin, id, UpdateAgentInput{SystemPrompt: new(*in.SystemPrompt + "x")})))
		Refused(t, fault.NotFound, Err(f.UpdateAgent(f.Admin, id, UpdateAgentInput{ProviderID: new(uuid.New())})))

		kept, err := f.UpdateAgent(f.Admin, id, UpdateAgentInput{Name: new("Coder")})
		require.NoError(t, err)
		assert.Equal(t, []any{in.ProviderID, in.Model, in.Effort, in.Persona, in.SystemPrompt, in.ReportsToID}, optional(kept))
		assert.Equal(t, []any{"Coder", domain.AgentCoder}, []any{kept.Name, kept.Role})

		cleared, err := f.UpdateAgent(f.Admin, id, UpdateAgentInput{
			ClearProvider: true, Model: new(""), ClearEffort: true, Persona: new(""), SystemPrompt: new(""), ClearReportsTo: true,
		})
		require.NoError(t, err)
		assert.Equal(t, optional(&ent.Agent{}), optional(cleared))
	})
}

func TestAgentNameIsUniqueInAnyCaseUntilArchived(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		names := []string{"Zoë", "ZOË", "zoe\u0308"}
		assert.Equal(t, map[fault.Code]int{"": 1, fault.Conflict: 5}, Race(6, func(i int) error {
			return Err(f.CreateAgent(f.Admin, CreateAgentInput{WorkspaceID: f.Home, Name: names[i%3]}))
		}))
		first := f.DB.Agent.Query().OnlyX(f.System)
		other := f.agent(t, CreateAgentInput{Name: "other"})
		err := Err(f.UpdateAgent(f.Admin, other.ID, UpdateAgentInput{Name: new("zoë")}))
		Refused(t, fault.Conflict, err)
		assert.ErrorContains(t, err, "zoë")

		for range 2 {
			archived, err := f.ArchiveAgent(f.Admin, first.ID)
			require.NoError(t, err)
			assert.Equal(t, []any{first.Name, domain.AgentArchived}, []any{archived.Name, archived.Status})
		}
		Refused(t, fault.Conflict, Err(f.UpdateAgent(f.Admin, first.ID, UpdateAgentInput{Name: new("back")})))
		Refused(t, fault.Conflict, Err(f.UpdateAgent(f.Admin, other.ID, UpdateAgentInput{ReportsToID: &first.ID})))
		assert.NoError(t, Err(f.UpdateAgent(f.Admin, other.ID, UpdateAgentInput{Name: new("zoë")})))
	})
}

func TestReportingLinesNeverFormACycle(t *testing.T) {
	each(t, func(t *testing.T, f fixture) {
		const size = 6
		var ring []uuid.UUID
		for i := range size {
			ring = append(ring, f.agent(t, CreateAgentInput{Name: fmt.Sprint("agent", i)}).ID)
		}
		Refused(t, fault.BadInput, Err(f.UpdateAgent(f.Admin, ring[0], UpdateAgentInput{ReportsToID: &ring[0]})))
		for range 5 {
			f.DB.Agent.Update().ClearReportsToID().ExecX(f.System)
			require.Equal(t, map[fault.Code]int{"": size - 1, fault.BadInput: 1}, Race(size, func(i int) error {
				return Err(f.UpdateAgent(f.Admin, ring[i], UpdateAgentInput{ReportsToID: &ring[(i+1)%size]}))
			}))
		}
	})
}
