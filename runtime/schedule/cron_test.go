package schedule

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/fault"
)

const layout = "2006-01-02T15:04"

func utc(t *testing.T, text string) time.Time {
	at, err := time.Parse(layout, text)
	require.NoError(t, err)
	return at
}

func TestCronAcrossChangesOfTheClocks(t *testing.T) {
	for name, c := range map[string]struct{ spec, zone, times string }{
		"a skipped time fires as the clocks change": {"30 2 * * *", "Europe/Paris", "2026-03-28T01:30 2026-03-29T01:00 2026-03-30T00:30"},
		"several skipped times fire once":           {"0,30 2,3 * * *", "Europe/Paris", "2026-03-28T02:30 2026-03-29T01:00 2026-03-29T01:30"},
		"a repeated time fires once":                {"30 1 * * *", "America/New_York", "2026-10-31T05:30 2026-11-01T05:30 2026-11-02T06:30"},
		"also when asked between the two":           {"30 2 * * *", "Europe/Paris", "2026-10-25T01:10 2026-10-26T01:30"},
		"a skipped midnight":                        {"@daily", "America/Santiago", "2026-09-05T04:00 2026-09-06T04:00 2026-09-07T03:00"},
		"every hour keeps its pace":                 {"30 * * * *", "Europe/Paris", "2026-10-24T23:30 2026-10-25T00:30 2026-10-25T01:30 2026-10-25T02:30"},
		"an interval keeps its pace":                {" @every  90m\n", "Europe/Paris", "2026-03-29T00:00 2026-03-29T01:30 2026-03-29T03:00"},
		"no zone means UTC":                         {"0 9 * * mon", "", "2026-01-01T00:00 2026-01-05T09:00"},
	} {
		cron, err := ParseCron(c.spec, c.zone)
		require.NoError(t, err, name)
		times := strings.Fields(c.times)
		for i, want := range times[1:] {
			assert.Equal(t, utc(t, want), cron.Next(utc(t, times[i])), name)
		}
	}
}

func TestBadCronIsRefused(t *testing.T) {
	for _, spec := range []string{"", "* * * *", "* * * * * *", "61 * * * *", "0 0 30 2 *", "@every 999ms", "@every -1h", "@often", "TZ=UTC", "0 0 * * \x00", strings.Repeat("1,", 300) + "1 * * * *"} {
		_, err := ParseCron(spec, "")
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), "%q", spec)
	}
	for _, zone := range []string{"Local", "Europe", "Mars/Olympus", "../UTC"} {
		_, err := ParseCron("@daily", zone)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), zone)
	}
}

func TestOneTickStandsForAllThatWereMissed(t *testing.T) {
	cron, err := ParseCron("@every 1h", "")
	require.NoError(t, err)
	due := utc(t, "2026-01-01T09:00")
	assert.Equal(t, due.Add(time.Hour), cron.nextTick(due, due.Add(5*time.Second)))
	assert.Equal(t, due.Add(49*time.Hour), cron.nextTick(due, due.Add(48*time.Hour)))
}
