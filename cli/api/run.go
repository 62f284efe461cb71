package api

import "rouse/domain"

// Ended reports whether the run will have no more events.
func (r Run) Ended() bool { return r.Status == domain.RunCompleted || r.Status == domain.RunError }

// Stopped reports whether a person ended the run.
func (r Run) Stopped() bool { return r.EndReason != nil && *r.EndReason == domain.EndStopped }
