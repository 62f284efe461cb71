package runtime

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"rouse/domain"
	"rouse/ent"
	"rouse/ent/viewer"
	"rouse/fault"
	"rouse/runtime/event"
	"rouse/runtime/gateway"
	"rouse/runtime/policy"
	"rouse/runtime/worktree"
)

// openGateway serves the run's one way out on its box's loopback.
func (e *execution) openGateway() *gateway.Gateway {
	config := e.doorWithoutModelOrPush(e.permitHost)
	config.Git.AllowPush = e.allowPush
	config.Refused = func(message string) { e.reportRefusal(message, false) }
	if e.endpoint.Kind != domain.ProviderDemo && !e.driver.OwnLogin {
		config.Models = &gateway.Models{
			Kind: e.endpoint.Kind, BaseURL: e.endpoint.BaseURL, Authorize: e.authorize, Meter: e.meter, Transport: &e.upstream,
			MayUseNetwork: func(ctx context.Context) bool {
				return e.permitHost(ctx, "the web, through the model's provider") == nil
			},
		}
	}
	door := gateway.Serve(e.box.Listener(), config)
	e.secrets.Add(door.Token())
	return door
}

func (e *execution) doorWithoutModelOrPush(permit func(ctx context.Context, host string) error) gateway.Config {
	config := gateway.Config{
		Git: gateway.Git{ScratchDir: e.scratch},
		Egress: gateway.Egress{
			Allowed: e.allowedHosts, Private: e.settings.PrivateHosts, Permit: permit,
			Resolve: e.parts.Resolve, Dial: e.parts.Dial,
		},
	}
	for i, repo := range e.repos {
		config.Git.Repos = append(config.Git.Repos, gateway.Repo{
			ID: repo.ID, Name: repo.Name, Branch: e.root.Trees[i].Branch, RemoteURL: valueOf(repo.RemoteURL),
			Mirror: func(ctx context.Context) (string, error) { return e.freshMirror(ctx, repo) },
			Access: func(ctx context.Context, write bool) (worktree.Access, func(), error) {
				return e.remoteAccess(ctx, repo, write)
			},
		})
	}
	return config
}

// reportRefusal makes a violation only where a sandbox really wraps the process.
func (e *execution) reportRefusal(message string, inferred bool) {
	// A sink that fails ends the run at its next step.
	if e.confined() {
		_ = e.sink.Emit(event.SandboxViolation{Message: message, Inferred: inferred})
	} else if !inferred {
		_ = e.sink.Emit(event.Debug{Topic: event.TopicGuardrail, Message: message})
	}
}

func (d *Dispatcher) confined() bool { return d.parts.Sandbox.Name() != domain.SandboxNone }

// authorize adds the real credential to a model request, from the harness or through the gateway.
func (e *execution) authorize(ctx context.Context, header http.Header) error {
	credential, err := e.parts.Catalog.Authorize(ctx, e.endpoint, header)
	e.secrets.Add(credential)
	if err != nil && fault.CodeOf(err) == fault.Internal {
		e.parts.Log.WithError(err).WithField("run", e.run.ID).Error("Cannot read a credential")
		return fault.New(fault.ProviderUnavailable, "the server could not read the provider's credential")
	}
	return err
}

func (e *execution) allowedHosts(ctx context.Context) ([]string, error) {
	workspace, err := e.db.Workspace.Get(viewer.System(ctx), e.run.WorkspaceID)
	if err != nil {
		return nil, e.cannotDecide(ctx, err)
	}
	return slices.Concat(e.settings.AllowedHosts, workspace.AllowedHosts), nil
}

func (e *execution) freshMirror(ctx context.Context, repo *ent.Repo) (string, error) {
	source, err := e.sourceOf(ctx, repo)
	if err == nil {
		err = e.parts.Worktrees.Refresh(ctx, source)
	}
	return e.parts.Worktrees.MirrorPath(repo.ID), err
}

// allowPush is asked before anything is sent, with exactly what would be.
func (e *execution) allowPush(ctx context.Context, push gateway.Push) error {
	summary := describePush(push)
	obeysPushRule := func() error {
		repo, err := e.db.Repo.Get(viewer.System(ctx), push.Repo.ID)
		if err != nil {
			return e.cannotDecide(ctx, err)
		}
		if err := policy.CheckPush(repo, push.Repo.Branch, push.Updates); err != nil {
			return e.deny(summary, "The repo's push rule says that "+err.Error()+".")
		}
		return nil
	}
	if err := obeysPushRule(); err != nil {
		return err
	}
	if err := e.permit(ctx, summary, domain.EffectGitPush); err != nil {
		return err
	}
	// The rule may have changed while a person was deciding.
	return obeysPushRule()
}

func describePush(push gateway.Push) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Push %s to %s", push.Repo.Name, push.Repo.RemoteURL)
	for _, update := range push.Updates {
		switch {
		case update.Delete:
			fmt.Fprintf(&text, "\n%s: delete it (now %s)", update.Ref, update.Old)
		case update.Force:
			fmt.Fprintf(&text, "\n%s: force it from %s to %s", update.Ref, update.Old, update.New)
		case update.Old == "":
			fmt.Fprintf(&text, "\n%s: create it at %s", update.Ref, update.New)
		default:
			fmt.Fprintf(&text, "\n%s: move it from %s to %s", update.Ref, update.Old, update.New)
		}
		for _, commit := range update.Commits {
			text.WriteString("\n  " + commit)
		}
		if more := update.Total - len(update.Commits); more > 0 {
			fmt.Fprintf(&text, "\n  and %d more", more)
		}
	}
	return text.String()
}
