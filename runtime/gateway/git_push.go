package gateway

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"

	"rouse/fault"
	"rouse/runtime/smarthttp"
	"rouse/runtime/worktree"
)

// advertisePush lists the remote's refs and not the mirror's: the mirror of a local checkout never
// learns what was pushed.
func (s *gitServer) advertisePush(ctx context.Context, out io.Writer, repo Repo) error {
	mirror, err := s.mirror(ctx, repo, false)
	if err != nil {
		return err
	}
	return repo.withRemote(ctx, false, func(remote worktree.Destination) error {
		objectFormat, ids, err := remote.Refs(ctx, mirror)
		if err == nil {
			_, err = io.WriteString(out, smarthttp.AdvertisePush(objectFormat, ids))
		}
		return err
	})
}

func (s *gitServer) push(out io.Writer, r *http.Request, repo Repo) error {
	ctx := r.Context()
	body, err := requestBody(r)
	if err != nil {
		return err
	}
	request, err := smarthttp.ReadRequest(body)
	if err != nil {
		return err
	}
	if len(request.Commands) == 0 {
		_, err := out.Write(nil)
		return err
	}

	quarantine, err := s.receive(ctx, repo, body)
	if err == nil {
		defer quarantine.Remove()
	}
	// git reads no answer until it has sent everything.
	_, _ = io.Copy(io.Discard, r.Body)
	return request.Reply(out, func() smarthttp.Outcome {
		var verdict worktree.Verdict
		if err == nil {
			verdict, err = s.decide(ctx, repo, request, quarantine)
		}
		if err != nil {
			return s.rejectAll(ctx, repo, request, err)
		}
		return smarthttp.Outcome(verdict)
	})
}

func (s *gitServer) receive(ctx context.Context, repo Repo, pack io.Reader) (*worktree.Quarantine, error) {
	mirror, err := s.mirror(ctx, repo, false)
	if err != nil {
		return nil, err
	}
	return worktree.Receive(ctx, s.ScratchDir, mirror, pack, s.maxPushBytes)
}

// decide holds no credential while it waits for AllowPush.
func (s *gitServer) decide(ctx context.Context, repo Repo, request smarthttp.Request, quarantine *worktree.Quarantine) (verdict worktree.Verdict, err error) {
	updates := make([]Update, len(request.Commands))
	for i, command := range request.Commands {
		updates[i] = Update{Ref: command.Ref, Old: command.Old, New: command.New}
	}
	err = repo.withRemote(ctx, false, func(remote worktree.Destination) (err error) {
		updates, err = quarantine.Examine(ctx, remote, updates)
		return err
	})
	if err != nil {
		return verdict, err
	}
	if err := s.allow(ctx, Push{repo, slices.Clone(updates)}); err != nil {
		return verdict, fault.New(fault.Forbidden, "%w", err)
	}
	err = repo.withRemote(ctx, true, func(remote worktree.Destination) (err error) {
		verdict, err = quarantine.Forward(ctx, remote, updates, request.Atomic)
		return err
	})
	return verdict, err
}

func (s *gitServer) allow(ctx context.Context, push Push) error {
	if s.AllowPush == nil {
		return errors.New("this run may not push")
	}
	if err := s.AllowPush(ctx, push); err != nil {
		return err
	}
	return ctx.Err()
}

// rejectAll reports what a rule or a limit stopped, but not what merely failed or was abandoned.
func (s *gitServer) rejectAll(ctx context.Context, repo Repo, request smarthttp.Request, reason error) smarthttp.Outcome {
	if code := fault.CodeOf(reason); ctx.Err() == nil && (code == fault.Forbidden || code == fault.LimitExceeded) {
		_ = s.report(fault.New(code, "the push to repo %s was refused: %w", repo.Name, reason))
	}
	outcome := smarthttp.Outcome{Rejected: map[string]string{}}
	for _, command := range request.Commands {
		outcome.Rejected[command.Ref] = reason.Error()
	}
	return outcome
}

func (r Repo) withRemote(ctx context.Context, write bool, use func(worktree.Destination) error) error {
	remote := worktree.Destination{Location: r.RemoteURL}
	if r.Access != nil {
		access, release, err := r.Access(ctx, write)
		if err != nil {
			return fault.New(fault.RepoUnreachable, "no credentials for the remote of repo %s: %w", r.Name, err)
		}
		if release != nil {
			defer release()
		}
		remote.Access = access
	}
	return use(remote)
}
