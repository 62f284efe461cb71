package credential

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"rouse/fault"
	"rouse/runtime/worktree"
)

// renewBefore is how much of its hour a read token must have left, so that it outlasts a slow fetch.
const renewBefore = 15 * time.Minute

// LeaseOptions ties a lease to its run. Each may be nil, and may be called concurrently.
type LeaseOptions struct {
	// OwnerOnly reports whether nobody but the server owner has directed the run. It is asked at
	// each use of the PAT. Nil means no.
	OwnerOnly func(ctx context.Context) (bool, error)
	// Learn is told every token before it is used, for redaction.
	Learn func(secret string)
	// Warn is told of each failure to revoke a token.
	Warn func(error)
}

// Lease is one run's access to the forge. It is safe for concurrent use.
type Lease struct {
	broker *Broker
	opts   LeaseOptions

	mu      sync.Mutex
	closed  bool
	live    map[*token]bool
	readers map[string]*reader
}

// reader holds one repository's read token. Callers take turns, so that they mint only one.
type reader struct {
	turn  *semaphore.Weighted
	token *token
}

var errClosed = fault.New(fault.Stopped, "the run has ended, and its access to the forge with it")

// Lease starts a run's access. The caller must close it.
func (b *Broker) Lease(opts LeaseOptions) *Lease {
	return &Lease{broker: b, opts: opts, live: map[*token]bool{}, readers: map[string]*reader{}}
}

// Read returns access for fetching, which is empty if no credential may be used for repoURL.
// Call it before each fetch: that is when a token is renewed.
func (l *Lease) Read(ctx context.Context, repoURL string) (worktree.Access, error) {
	r, onForge := l.broker.locate(repoURL)
	if err := l.checkOpen(); err != nil || !onForge {
		return worktree.Access{}, err
	}
	t, err := l.readToken(ctx, r)
	if err != nil {
		return worktree.Access{}, err
	}
	if t != nil {
		return r.access(t.secret), nil
	}
	if allowed, err := l.mayUsePAT(ctx); !allowed {
		return worktree.Access{}, err
	}
	return r.access(l.broker.pat), nil
}

// readToken leaves a token that it replaces alive until Close, since a fetch may be using it.
func (l *Lease) readToken(ctx context.Context, r repo) (*token, error) {
	cached := l.readerOf(r)
	if err := cached.turn.Acquire(ctx, 1); err != nil {
		return nil, fmt.Errorf("cannot %s: %w", toRead.on(r), context.Cause(ctx))
	}
	defer cached.turn.Release(1)
	if !l.lasts(cached.token, renewBefore) {
		fresh, err := l.mint(ctx, r, toRead)
		if err == nil {
			cached.token = fresh
		} else if fault.CodeOf(err) != fault.ForgeUnavailable || !l.lasts(cached.token, 0) {
			return nil, err
		}
	}
	return cached.token, l.checkOpen()
}

func (l *Lease) readerOf(r repo) *reader {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := strings.ToLower(r.String())
	if l.readers[key] == nil {
		l.readers[key] = &reader{turn: semaphore.NewWeighted(1)}
	}
	return l.readers[key]
}

func (l *Lease) lasts(t *token, d time.Duration) bool {
	return t != nil && t.expires.Sub(l.broker.now()) > d
}

// Write returns access for one push, which release ends. release is never nil, and may be repeated.
// The access is empty if the server has no credential for repoURL.
func (l *Lease) Write(ctx context.Context, repoURL string) (access worktree.Access, release func(), err error) {
	r, onForge := l.broker.locate(repoURL)
	if err := l.checkOpen(); err != nil || !onForge {
		return worktree.Access{}, func() {}, err
	}
	secret, release, err := l.borrow(ctx, r, toPush)
	if secret != "" {
		access = r.access(secret)
	}
	return access, release, err
}

// borrow returns a credential for one change to r, or "" if the server has none for it.
func (l *Lease) borrow(ctx context.Context, r repo, p purpose) (secret string, release func(), err error) {
	t, err := l.mint(ctx, r, p)
	if t != nil {
		return t.secret, func() { l.revoke(t) }, nil
	}
	release = func() {}
	if err != nil || l.broker.pat == "" {
		return "", release, err
	}
	allowed, err := l.mayUsePAT(ctx)
	if allowed {
		return l.broker.pat, release, nil
	}
	if err == nil {
		err = fault.New(fault.NoForgeCredential,
			"cannot %s: the server's personal access token is only for runs that the server owner alone has directed, so %s", p.on(r), l.broker.appRemedy(r))
	}
	return "", release, err
}

func (b *Broker) appRemedy(r repo) string {
	if b.app == nil {
		return "configure a GitHub App and install it on " + r.String()
	}
	return "install the server's GitHub App on " + r.String()
}

// mint returns nil if there is no App on r.
func (l *Lease) mint(ctx context.Context, r repo, p purpose) (*token, error) {
	if l.broker.app == nil {
		return nil, nil
	}
	t, err := l.broker.app.mint(ctx, r, p)
	if t == nil {
		return nil, err
	}
	l.learn(t.secret)
	l.mu.Lock()
	l.live[t] = true
	closed := l.closed
	l.mu.Unlock()
	if closed {
		l.revoke(t)
		return nil, errClosed
	}
	return t, nil
}

func (l *Lease) mayUsePAT(ctx context.Context) (bool, error) {
	if l.broker.pat == "" || l.opts.OwnerOnly == nil {
		return false, nil
	}
	ownerOnly, err := l.opts.OwnerOnly(ctx)
	if err != nil {
		return false, fmt.Errorf("find who has directed the run: %w", err)
	}
	if err := l.checkOpen(); err != nil || !ownerOnly {
		return false, err
	}
	l.learn(l.broker.pat)
	return true, nil
}

func (l *Lease) learn(secret string) {
	if l.opts.Learn != nil {
		l.opts.Learn(secret)
	}
}

func (l *Lease) checkOpen() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return errClosed
	}
	return nil
}

// revoke takes no context, because the run's has often ended. A token that it fails to revoke stays
// on the books for Close to try again.
func (l *Lease) revoke(t *token) {
	l.mu.Lock()
	live := l.live[t]
	l.mu.Unlock()
	if !live {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), l.broker.revokeTimeout)
	defer cancel()
	if err := l.broker.revoke(ctx, t); err != nil {
		if l.opts.Warn != nil {
			l.opts.Warn(err)
		}
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.live, t)
}

// Close revokes the tokens that are still live, waiting at most ten seconds. Every later call fails.
func (l *Lease) Close() {
	l.mu.Lock()
	l.closed = true
	live := slices.Collect(maps.Keys(l.live))
	l.mu.Unlock()
	var revoking sync.WaitGroup
	for _, t := range live {
		revoking.Go(func() { l.revoke(t) })
	}
	revoking.Wait()
}
