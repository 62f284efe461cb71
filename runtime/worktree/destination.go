package worktree

import (
	"cmp"
	"context"
	"encoding/base64"
	"maps"
	"strings"

	"rouse/fault"
)

const maxRemoteMessages = 50

// Destination is the remote that a repo's pushes go to.
type Destination struct {
	// Location is an absolute path or a git URL.
	Location string
	Access   Access
}

// Refs returns the ids of the destination's branches and tags by full name, and the object format
// that it shares with the mirror.
func (d Destination) Refs(ctx context.Context, mirrorPath string) (objectFormat string, ids map[string]string, err error) {
	to, err := parseRemote(d.Location, d.Access)
	if err != nil {
		return "", nil, err
	}
	if objectFormat, err = mirror(mirrorPath).objectFormat(ctx); err != nil {
		return "", nil, err
	}
	listing, err := to.reach(git{}).run(ctx, "ls-remote", "--heads", "--tags", "--refs", "--", to.location)
	if err != nil {
		return "", nil, d.conceal(to.unreachable(err))
	}
	ids = idsByRef(listing)
	for _, id := range ids {
		if (len(id) == sha256HexLength) != (objectFormat == "sha256") {
			return "", nil, fault.New(fault.Conflict, "the repo has %s object ids and its remote does not, so nothing can be pushed to it", objectFormat)
		}
	}
	return objectFormat, ids, nil
}

func (m mirror) objectFormat(ctx context.Context) (string, error) {
	return m.git().run(ctx, "rev-parse", "--show-object-format")
}

func idsByRef(listing string) map[string]string {
	ids := map[string]string{}
	for line := range strings.SplitSeq(listing, "\n") {
		if id, ref, ok := strings.Cut(line, "\t"); ok && isRefName(ref) {
			ids[ref] = id
		}
	}
	return ids
}

// Verdict is a remote's answer to a push. It holds no credentials.
type Verdict struct {
	// Rejected holds a reason for each ref that did not move.
	Rejected map[string]string
	// Messages are the lines that the remote printed.
	Messages []string
}

// Forward pushes exactly the object ids of updates, which Examine has returned. A ref moves only if
// it is still at its Old. The error is for a push on which the remote gave no verdict.
func (q *Quarantine) Forward(ctx context.Context, d Destination, updates []Update, atomic bool) (Verdict, error) {
	to, err := parseRemote(d.Location, d.Access)
	if err != nil {
		return Verdict{}, err
	}
	args, refspecs := []string{"push", "--porcelain", "--no-verify"}, []string{"--", to.location}
	if atomic {
		args = append(args, "--atomic")
	}
	for _, u := range updates {
		args, refspecs = append(args, "--force-with-lease="+u.Ref+":"+u.Old), append(refspecs, u.New+":"+u.Ref)
	}
	var porcelain strings.Builder
	stderr, err := to.reach(q.git()).pipe(ctx, nil, &porcelain, append(args, refspecs...)...)

	results := d.results(porcelain.String())
	if err != nil && len(results) == 0 {
		return Verdict{}, d.conceal(fault.New(fault.RepoUnreachable, "cannot push to %s: %w", withoutCredentials(to.location), err))
	}
	verdict := Verdict{Rejected: map[string]string{}}
	for _, u := range updates {
		if reason, answered := results[u.Ref]; reason != "" || !answered {
			verdict.Rejected[u.Ref] = cmp.Or(reason, "the remote gave no answer for this ref")
		}
	}
	for line := range strings.Lines(stderr) {
		if message, ok := strings.CutPrefix(line, "remote: "); ok && len(verdict.Messages) < maxRemoteMessages {
			verdict.Messages = append(verdict.Messages, d.redact(message))
		}
	}
	return verdict, nil
}

// results reads lines of "flag TAB from:to TAB summary". A ref that was accepted maps to "".
func (d Destination) results(porcelain string) map[string]string {
	results := map[string]string{}
	for line := range strings.Lines(porcelain) {
		if fields := strings.SplitN(line, "\t", 3); len(fields) == 3 {
			_, ref, _ := strings.Cut(fields[1], ":")
			if results[ref] = ""; fields[0] == "!" {
				results[ref] = "the remote answered: " + d.redact(fields[2])
			}
		}
	}
	return results
}

// redact also covers the password inside a Basic header, because an agent reads the result.
func (d Destination) redact(text string) string {
	secrets := maps.Clone(d.Access.Config)
	for key, value := range d.Access.Config {
		if pair, err := base64.StdEncoding.DecodeString(value[strings.LastIndexByte(value, ' ')+1:]); err == nil {
			secrets[key] += " " + string(pair)
		}
	}
	return git{config: secrets}.explain(text)
}

func (d Destination) conceal(err error) error {
	return fault.New(fault.CodeOf(err), "%s", d.redact(err.Error()))
}
