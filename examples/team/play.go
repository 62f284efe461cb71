package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/Khan/genqlient/graphql"
	"github.com/tidwall/gjson"

	"rouse/test/scripted"
)

const pollEvery = 100 * time.Millisecond

// outcome names the orchestration, and says what the model billed from its approval on.
type outcome struct {
	orchestrationID string
	billedMicros    int64
}

// play runs the whole example. It fails unless the orchestration completes at the cost that the model billed.
func play(ctx context.Context, server graphql.Client, out io.Writer) (result outcome, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	repoDir, err := os.MkdirTemp("", "rouse-team-")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(repoDir)
	if err := makeRepo(ctx, repoDir); err != nil {
		return result, err
	}
	model, stopModel := scripted.Serve(teamScript())
	defer stopModel()

	s := &session{server: server}
	t := assemble(ctx, s, model.URL, repoDir)
	defer func() { err = errors.Join(err, t.disband(context.WithoutCancel(ctx), &session{server: server})) }()
	if s.err != nil {
		return result, s.err
	}
	story := newNarrator(out)
	story.say("The model is scripted: its words, its mistake and its prices are fixed. The server, git and the checks are real.")
	story.say("The workspace %s has a lead, three coders, a checker, and a repo with this check:\n    %s\n", t.name, checkCommand)

	if result.orchestrationID, err = propose(ctx, s, story, t.conversationID); err != nil {
		return result, err
	}
	beforeApproval := billed(model)
	story.say("\nThis program approves it, as a person would with `rouse approve`.\n")
	s.do(ctx, `mutation($id: ID!) { approveOrchestration(id: $id) { id } }`, object{"id": result.orchestrationID})
	ended, err := follow(ctx, s, story, result.orchestrationID)
	if err != nil {
		return result, err
	}

	result.billedMicros = billed(model) - beforeApproval
	status, cost := ended.Get("status").Str, ended.Get("usage.costMicros").Int()
	story.say("\nThe orchestration is %s. Rouse counted %s for its %d runs, and the model billed %s for them.",
		status, dollars(cost), ended.Get("runs.edges.#").Int(), dollars(result.billedMicros))
	story.say("To look around: rouse runs, rouse logs RUN, rouse diff RUN, rouse cost --workspace %s --by agent", t.name)
	if status != "COMPLETED" || cost != result.billedMicros {
		return result, errors.New("the orchestration did not end as scripted")
	}
	return result, nil
}

// propose asks the lead, and returns the id of what it proposes.
func propose(ctx context.Context, s *session, story *narrator, conversationID string) (string, error) {
	runID := s.do(ctx, `mutation($input: SendMessageInput!) { sendMessage(input: $input) { runs { id } } }`,
		object{"input": object{"conversationID": conversationID, "text": "@lead We need links to headings. Split the work up."}}).Get("runs.0.id").Str
	run, err := poll(ctx, s, `query($id: ID!) { run(id: $id) { endedAt summary proposal { id goal proposedTickets { title blockedBy } } } }`, runID,
		func(run gjson.Result) bool { return run.Get("endedAt").Str != "" })
	if err != nil {
		return "", err
	}
	if !run.Get("proposal.id").Exists() {
		return "", fmt.Errorf("the lead proposed nothing: %s", run.Get("summary").Str)
	}
	story.proposal(run.Get("proposal"))
	return run.Get("proposal.id").Str, nil
}

const progress = `query($id: ID!) { node(id: $id) { ... on Orchestration {
	status
	usage { costMicros }
	tickets(orderBy: {field: CREATED_AT, direction: ASC}) { edges { node { title status endedAt } } }
	runs(orderBy: {field: CREATED_AT, direction: ASC}) { edges { node {
		agent { name } ticket { title } wakeReason checkRound reviewOfID
		startedAt endedAt summary verdict continued checkResults { name passed output }
	} } }
} } }`

// follow narrates an orchestration until it and all its runs have ended.
func follow(ctx context.Context, s *session, story *narrator, id string) (gjson.Result, error) {
	return poll(ctx, s, progress, id, func(orchestration gjson.Result) bool {
		story.progress(orchestration)
		for _, run := range nodes(orchestration, "runs") {
			if run.Get("endedAt").Str == "" {
				return false
			}
		}
		return orchestration.Get("status").Str != "RUNNING"
	})
}

func poll(ctx context.Context, s *session, query, id string, done func(gjson.Result) bool) (gjson.Result, error) {
	for ; ; time.Sleep(pollEvery) {
		answer := s.do(ctx, query, object{"id": id})
		if err := cmp.Or(ctx.Err(), s.err); err != nil || done(answer) {
			return answer, err
		}
	}
}

func nodes(parent gjson.Result, connection string) []gjson.Result {
	return parent.Get(connection + ".edges.#.node").Array()
}
