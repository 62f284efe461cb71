package presence

import (
	"fmt"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"rouse/ent"
)

func TestChartListsTheAgentsOfACycleOnce(t *testing.T) {
	var agents []*ent.Agent
	for i, superior := range []byte{1, 0, 2, 9} {
		agents = append(agents, &ent.Agent{ID: uuid.UUID{byte(i)}, ReportsToID: &uuid.UUID{superior}})
	}
	var got []string
	for _, entry := range arrange(agents) {
		got = append(got, fmt.Sprintf("%d at %d", entry.Agent.ID[0], entry.Depth))
	}
	assert.Equal(t, []string{"3 at 0", "0 at 0", "1 at 1", "2 at 0"}, got)
}
