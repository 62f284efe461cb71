package credential

import (
	"context"
	"net/http"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v88/github"

	"rouse/fault"
	"rouse/runtime/check"
)

// GitHub's own limits, in characters.
const (
	maxTitleLength = 256
	maxBodyLength  = 65536
)

// PullRequest asks to merge Head into Base, two branches of one repository.
type PullRequest struct {
	Title, Body, Head, Base string
	Draft                   bool
}

// OpenPullRequest returns the address of the new pull request. If one is open for pr.Head already,
// it returns that one's and changes nothing.
func (l *Lease) OpenPullRequest(ctx context.Context, repoURL string, pr PullRequest) (url string, err error) {
	if err := l.checkOpen(); err != nil {
		return "", err
	}
	r, onForge := l.broker.locate(repoURL)
	if !onForge {
		return "", fault.New(fault.UnsupportedForge, "pull requests can be opened only for a repo whose remote is %s/OWNER/NAME, which this one's is not", l.broker.web)
	}
	if pr, err = pr.checked(); err != nil {
		return "", err
	}
	secret, release, err := l.borrow(ctx, r, toPropose)
	defer release()
	if err != nil {
		return "", err
	}
	if secret == "" {
		return "", fault.New(fault.NoForgeCredential, "cannot %s: the server has no credential for it, so %s", toPropose.on(r), l.broker.appRemedy(r))
	}
	api, err := l.broker.as(secret)
	if err != nil {
		return "", err
	}
	if url, err = api.findOrCreate(ctx, r, pr); err != nil {
		return "", api.pullRequestFailure(ctx, err, r, pr)
	}
	if url == "" {
		return "", fault.New(fault.ForgeUnavailable, "GitHub's answer names no pull request: look in %s before trying again", r)
	}
	return url, nil
}

func (pr PullRequest) checked() (_ PullRequest, err error) {
	pr.Title = strings.Join(strings.Fields(pr.Title), " ")
	if pr.Title == "" {
		return pr, fault.New(fault.BadInput, "title is empty")
	}
	if err := checkText("title", pr.Title, maxTitleLength); err != nil {
		return pr, err
	}
	if err := checkText("body", pr.Body, maxBodyLength); err != nil {
		return pr, err
	}
	// A ref has no colon, so neither of these can name a branch of someone else's fork.
	if pr.Head, err = check.Ref("head", strings.TrimPrefix(pr.Head, "refs/heads/")); err != nil {
		return pr, err
	}
	if pr.Base, err = check.Ref("base", strings.TrimPrefix(pr.Base, "refs/heads/")); err != nil {
		return pr, err
	}
	if pr.Head == pr.Base {
		return pr, fault.New(fault.BadInput, "head and base are both %q: a pull request needs two branches", pr.Head)
	}
	return pr, nil
}

func checkText(field, value string, maxLength int) error {
	if utf8.RuneCountInString(value) > maxLength {
		return fault.New(fault.LimitExceeded, "%s is limited to %d characters", field, maxLength)
	}
	return check.Text(field, value, maxLength*utf8.UTFMax)
}

func (a api) findOrCreate(ctx context.Context, r repo, pr PullRequest) (string, error) {
	if url, err := a.findOpen(ctx, r, pr); url != "" || err != nil {
		return url, err
	}
	created, _, err := a.PullRequests.Create(ctx, r.owner, r.name,
		&github.NewPullRequest{Title: &pr.Title, Body: &pr.Body, Head: &pr.Head, Base: &pr.Base, Draft: &pr.Draft})
	if err != nil {
		// Someone may have been quicker, or only the answer was lost.
		if url, _ := a.findOpen(ctx, r, pr); url != "" {
			return url, nil
		}
	}
	return created.GetHTMLURL(), err
}

// findOpen returns the open pull request for pr.Head, or "". Of several it prefers that into pr.Base.
func (a api) findOpen(ctx context.Context, r repo, pr PullRequest) (url string, err error) {
	listed, _, err := a.PullRequests.List(ctx, r.owner, r.name, &github.PullRequestListOptions{State: "open", Head: r.owner + ":" + pr.Head})
	for _, open := range listed {
		// The filter also lets through a fork that has the same owner.
		ours := open.GetHead().GetRef() == pr.Head && strings.EqualFold(open.GetHead().GetRepo().GetFullName(), r.String())
		if ours && (url == "" || open.GetBase().GetRef() == pr.Base) {
			url = open.GetHTMLURL()
		}
	}
	return url, err
}

func (a api) pullRequestFailure(ctx context.Context, err error, r repo, pr PullRequest) error {
	if status, answer := refusal(err); status == http.StatusUnprocessableEntity {
		for _, detail := range answer.Errors {
			switch {
			case detail.Code == "invalid" && detail.Field == "head":
				return fault.New(fault.UnknownRef, "%s has no branch %q: push it first", r, pr.Head)
			case detail.Code == "invalid" && detail.Field == "base":
				return fault.New(fault.UnknownRef, "%s has no branch %q to merge into", r, pr.Base)
			}
		}
	}
	return a.failure(ctx, err, toPropose.on(r), "check that the repo exists and is not archived, and that the server's credential has "+toPropose.needs+" on it")
}
