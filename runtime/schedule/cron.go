package schedule

import (
	"strings"
	"time"
	// A zone must mean the same on a host that has no zone files.
	_ "time/tzdata"

	"github.com/robfig/cron/v3"

	"rouse/fault"
)

const (
	maxCronBytes = 500
	everyHour    = 1<<24 - 1
)

// Cron is a schedule in a time zone.
type Cron struct {
	due  cron.Schedule
	zone *time.Location
	// byClock is true if it names hours of the day, which a change of the clocks can skip or repeat.
	byClock bool
}

// ParseCron refuses, as BadInput, a schedule that is malformed or never due, and an unknown zone. An empty zone means UTC.
func ParseCron(spec, timeZone string) (Cron, error) {
	if len(spec) > maxCronBytes {
		return Cron{}, fault.New(fault.BadInput, "cron is longer than %d bytes", maxCronBytes)
	}
	zone, err := time.LoadLocation(timeZone)
	if err != nil || zone == time.Local {
		return Cron{}, fault.New(fault.BadInput, "%.100q is not a time zone; give a name such as Europe/Paris", timeZone)
	}
	spec = strings.Join(strings.Fields(spec), " ")
	if strings.Contains(spec, "=") {
		return Cron{}, fault.New(fault.BadInput, "cron cannot hold a time zone; give it apart")
	}
	due, err := cron.ParseStandard(spec)
	if err != nil {
		return Cron{}, fault.New(fault.BadInput, "cron %q is not valid: %v", spec, err)
	}
	c := Cron{due: due, zone: zone}
	if fields, ok := due.(*cron.SpecSchedule); ok {
		c.byClock = fields.Hour&everyHour != everyHour
	} else if gap, _ := time.ParseDuration(strings.TrimPrefix(spec, "@every ")); gap < time.Second {
		return Cron{}, fault.New(fault.BadInput, "cron %q repeats too often; the least is 1s", spec)
	}
	if c.Next(time.Now()).IsZero() {
		return Cron{}, fault.New(fault.BadInput, "cron %q is never due", spec)
	}
	return c, nil
}

// Next is the first time after a moment at which it is due, in UTC. A time of day that the clocks skip is due
// as they change, and one that they repeat is due the first time. What is due in every hour keeps its pace.
func (c Cron) Next(after time.Time) time.Time {
	if !c.byClock {
		return c.due.Next(after.In(c.zone)).UTC()
	}
	for shown := c.due.Next(c.clock(after)); !shown.IsZero(); shown = c.due.Next(shown) {
		if at := c.firstReached(shown); at.After(after) {
			return at.UTC()
		}
	}
	return time.Time{}
}

// clock is what the zone's clocks show at a moment, as a time in UTC.
func (c Cron) clock(at time.Time) time.Time { return at.UTC().Add(c.offset(at)) }

func (c Cron) offset(at time.Time) time.Duration {
	_, seconds := at.In(c.zone).Zone()
	return time.Duration(seconds) * time.Second
}

// firstReached is the moment at which the zone's clocks first show a time, or jump past it.
func (c Cron) firstReached(shown time.Time) time.Time {
	const day = 24 * time.Hour
	byOldOffset, byNewOffset := shown.Add(-c.offset(shown.Add(-day))), shown.Add(-c.offset(shown.Add(day)))
	for _, at := range []time.Time{byOldOffset, byNewOffset} {
		if c.clock(at).Equal(shown) {
			return at
		}
	}
	change, _ := byOldOffset.In(c.zone).ZoneBounds()
	return change
}
