package mode_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"rouse/domain"
	"rouse/runtime/mode"
)

func TestToolsFollowFromTheModeAndTheSituation(t *testing.T) {
	const always, looking, changing = "get_messages search_memory get_tickets ", "read search find search_files ", "write edit apply_patch bash "
	const keeping = "save_memory retire_memory todo_list "
	const delegating = "create_ticket update_ticket schedule_follow_up cancel_follow_up "
	full := func(depth int, own bool) mode.Situation {
		return mode.Situation{Depth: depth, OwnTools: own, HasRepo: true, HasRemote: true, HasSkills: true, Goal: true, Step: true}
	}
	for _, c := range []struct {
		mode      domain.Mode
		situation mode.Situation
		want      string
	}{
		{domain.ModeChat, mode.Situation{}, looking + changing + keeping + delegating + "task ask_user"},
		{domain.ModeChat, full(0, true), keeping + delegating + "ask_user load_skill open_pull_request complete_goal set_output"},
		{domain.ModeChat, full(1, false), looking + changing + keeping + "task load_skill"},
		{domain.ModePlan, mode.Situation{}, looking + "task ask_user submit_plan"},
		{domain.ModePlan, full(mode.MaxDepth, false), looking + "load_skill get_diff"},
		{domain.ModeReview, full(0, true), "ask_user load_skill get_diff complete_goal set_output record_finding submit_verdict"},
		{domain.ModeOrchestrate, mode.Situation{OwnTools: true}, "ask_user propose_orchestration"},
	} {
		assert.ElementsMatch(t, strings.Fields(always+c.want), mode.Of(c.mode).Tools(c.situation), "%s %+v", c.mode, c.situation)
	}
}
