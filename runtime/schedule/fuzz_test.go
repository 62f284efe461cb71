package schedule

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"rouse/fault"
)

func FuzzCron(f *testing.F) {
	f.Add("30 2 * * *", uint8(1), uint32(1774742400))
	f.Add("*/15 1-5,7 1 JAN-JUN MON", uint8(2), uint32(0))
	f.Add("@every 90s", uint8(0), uint32(1))
	zones := []string{"", "Europe/Paris", "Australia/Lord_Howe", "America/Havana"}
	f.Fuzz(func(t *testing.T, spec string, zone uint8, seconds uint32) {
		c, err := ParseCron(spec, zones[int(zone)%len(zones)])
		if err != nil {
			require.Equal(t, fault.BadInput, fault.CodeOf(err))
			return
		}
		after := time.Unix(int64(seconds), 0)
		next := c.Next(after)
		require.True(t, next.IsZero() || next.After(after), "%s is not after %s", next, after)
	})
}
