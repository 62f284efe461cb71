package api

import "rouse/domain"

// Ended reports whether the run will have no more events.
func (r Run) Ended() bool { return r.Status.Ended() }

// Stopped reports whether a person ended the run.
func (r Run) Stopped() bool { return r.EndReason != nil && *r.EndReason == domain.EndStopped }

// Undelivered reports whether the run ended cleanly, but without what its mode must deliver.
func (r Run) Undelivered() bool {
	return r.Status == domain.RunCompleted && r.ErrorFamily != nil && *r.ErrorFamily == domain.FamilySilentRun
}

// Failed reports whether the run ended without doing its work, and not because a person stopped it.
func (r Run) Failed() bool { return r.Status == domain.RunError && !r.Stopped() || r.Undelivered() }

// FailedChecks reports whether the run's checks failed, and will not go back to the agent.
func (r Run) FailedChecks() bool { return r.ChecksPassed != nil && !*r.ChecksPassed && !r.Continued }
