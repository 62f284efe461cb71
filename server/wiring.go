package server

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"rouse/release"
	"rouse/runtime"
	"rouse/runtime/account"
	"rouse/runtime/approval"
	"rouse/runtime/audit"
	"rouse/runtime/budget"
	"rouse/runtime/catalog"
	"rouse/runtime/checkpoint"
	"rouse/runtime/deliverable"
	"rouse/runtime/journal"
	"rouse/runtime/memory"
	"rouse/runtime/model/demo"
	"rouse/runtime/notebook"
	"rouse/runtime/notification"
	"rouse/runtime/orchestration"
	"rouse/runtime/pipeline"
	"rouse/runtime/policy"
	"rouse/runtime/presence"
	"rouse/runtime/question"
	"rouse/runtime/schedule"
	"rouse/runtime/secret"
	"rouse/runtime/skill"
	"rouse/runtime/space"
	"rouse/runtime/ticket"
	"rouse/runtime/worktree"
	"rouse/store"
)

func (s *Server) openBackends(ctx context.Context) (err error) {
	if s.parts.Drivers, err = s.config.drivers(s.host); err != nil {
		return err
	}
	if s.parts.Forge, err = s.config.forge(s.host.Getenv); err != nil {
		return err
	}
	if s.parts.Worktrees, err = worktree.Open(ctx, s.dir.path, worktreeBackend(s.config.Worktrees)); err != nil {
		return err
	}
	if warning := s.parts.Worktrees.Warning(); warning != "" {
		s.parts.Log.Warn(warning)
	}
	stopSpares := s.parts.Worktrees.KeepSpares(s.config.Spares, func(err error) { s.parts.Log.WithError(err).Warn("Cannot keep a spare worktree") })
	s.onClose(func(context.Context) { stopSpares() })
	var why string
	if s.parts.Sandbox, why, err = chooseSandbox(ctx, s.config.Sandbox); why != "" {
		s.parts.Log.Warn("Agents run with no sandbox, and can do whatever this user can: " + why)
	}
	s.parts.Connect, s.parts.Resolve, s.parts.Dial = connect, s.host.Resolve, s.host.Dial
	if s.parts.Clock = s.host.Clock; s.parts.Clock == nil {
		s.parts.Clock = runtime.SystemClock{}
	}
	s.parts.Demo = runtime.Demo{MakeRepo: demo.Sample, Dir: s.dir.file("demo-repo"), Model: demo.Model, Task: demo.Task}
	return err
}

func (s *Server) openStorage(ctx context.Context) (err error) {
	p := &s.parts
	if p.Secrets, err = secret.Open(s.dir.path, s.host.Getenv(secretKeyVariable)); err != nil {
		return err
	}
	if s.nodeID, err = s.dir.nodeID(); err != nil {
		return err
	}
	if p.DB, err = store.OpenAs(ctx, s.nodeID, s.dir.path, s.config.Database); err != nil {
		return err
	}
	s.onClose(func(context.Context) { _ = p.DB.Close() })
	p.Journal = journal.New(p.DB, p.Log)
	s.onClose(func(context.Context) { p.Journal.Close() })
	p.Audit = audit.New(p.DB, p.Log)
	s.onClose(p.Audit.Close)
	p.Accounts, p.Spaces, p.Policy = account.New(p.DB), space.New(p.DB), policy.New(p.DB)
	p.Catalog = catalog.New(p.DB, p.Secrets, catalog.Options{Getenv: s.host.Getenv, Resolve: s.host.Resolve, Forge: p.Forge})
	p.Budgets, p.Deliverables = budget.New(p.DB, p.Journal), deliverable.New(p.DB, p.Journal)
	p.Notebook, p.Questions = notebook.New(p.DB, p.Journal), question.New(p.DB, p.Journal)
	p.Memory, p.Skills = memory.New(p.DB, p.Catalog, p.Log), skill.New(p.DB)
	p.Tickets, p.Schedules = ticket.New(p.DB, p.Journal, p.Spaces), schedule.New(p.DB, p.Journal)
	p.Pipelines = pipeline.New(p.DB, p.Journal, p.Spaces, p.Secrets)
	p.Orchestrations = orchestration.New(p.DB, p.Journal, p.Tickets, p.Pipelines, p.UnpricedModel)
	p.Presence, p.Notifications = presence.New(p.DB), notification.New(p.DB, p.Journal)
	if err := p.Accounts.EnsureOwner(ctx, s.dir.file(ownerTokenFile)); err != nil {
		return err
	}
	variables, err := p.Catalog.EnsureEnvironmentProviders(ctx)
	for _, name := range variables {
		p.Log.Info("Using the model key in " + name)
	}
	return err
}

func (s *Server) startDispatcher(ctx context.Context) (err error) {
	if s.parts.Approvals, err = approval.Open(ctx, s.parts.DB, s.parts.Journal, s.nodeID); err != nil {
		return err
	}
	s.parts.Checkpoints = checkpoint.New(s.parts.DB, s.parts.Journal, s.parts.Worktrees, s.parts.Catalog, s.nodeID)
	hidden := []string{s.dir.path}
	for _, path := range []string{s.host.Getenv("HOME"), s.config.GitHubAppKey} {
		if filepath.IsAbs(path) && len(path) > 1 {
			hidden = append(hidden, path)
		}
	}
	hostname, err := os.Hostname()
	if err != nil {
		return err
	}
	s.dispatcher, err = runtime.Start(ctx, s.parts, runtime.Settings{
		Role: s.config.role(), Host: hostname, Version: release.Version,
		NodeID: s.nodeID, MaxRuns: s.config.MaxRuns, Lease: s.config.Lease, AgentEmailDomain: s.config.AgentEmailDomain,
		MaxHops: s.config.MaxHops, RetryDelay: cmp.Or(s.host.RetryDelay, time.Second),
		CallerEnv:    append(catalog.CredentialVariables(), s.config.CallerEnv...),
		AllowedHosts: s.config.AllowHost, PrivateHosts: s.config.AllowPrivate, Secrets: s.ownSecrets(),
		Keep:         runtime.Retention{Events: s.config.KeepEvents, Audit: s.config.KeepAudit, Worktrees: s.config.KeepWorktrees},
		VisiblePaths: s.config.SandboxPath, HiddenPaths: hidden,
	})
	return err
}
