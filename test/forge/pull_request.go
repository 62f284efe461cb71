package forge

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"slices"
	"strings"
)

// PullRequest is one that was opened on the forge. All stay open.
type PullRequest struct {
	// Repo is "owner/name".
	Repo                    string
	Number                  int
	URL                     string
	Title, Body, Head, Base string
	Draft                   bool
	// Credential is the token that opened it.
	Credential string
}

// PullRequests returns those of every repository, oldest first.
func (f *Forge) PullRequests() []PullRequest {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.pullRequests)
}

func (pr PullRequest) json() object {
	repo := object{"full_name": pr.Repo}
	return object{
		"number": pr.Number, "html_url": pr.URL, "state": "open", "title": pr.Title, "body": pr.Body, "draft": pr.Draft,
		"head": object{"ref": pr.Head, "repo": repo}, "base": object{"ref": pr.Base, "repo": repo},
	}
}

func (f *Forge) listPullRequests(r *http.Request, who caller) reply {
	repo := f.find(r.PathValue("owner"), r.PathValue("name"))
	switch {
	case !who.sees(repo):
		return notFound
	case !who.may(repo, "pull_requests", "read"):
		return notAccessible
	}
	// Like GitHub, it ignores a head that is not written as owner:branch.
	owner, head, byHead := strings.Cut(r.FormValue("head"), ":")
	base := r.FormValue("base")
	listed := []object{}
	for _, pr := range slices.Backward(f.pullRequests) {
		if pr.Repo == repo.fullName && r.FormValue("state") != "closed" && (base == "" || base == pr.Base) &&
			(!byHead || strings.EqualFold(owner, repo.owner()) && head == pr.Head) {
			listed = append(listed, pr.json())
		}
	}
	return reply{http.StatusOK, listed}
}

func (f *Forge) createPullRequest(r *http.Request, who caller) reply {
	repo := f.find(r.PathValue("owner"), r.PathValue("name"))
	var pr PullRequest
	switch {
	case !who.sees(repo):
		return notFound
	case !who.may(repo, "pull_requests", "write"):
		return notAccessible
	case json.NewDecoder(r.Body).Decode(&pr) != nil:
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	pr.Repo, pr.Credential, pr.Number = repo.fullName, bearer(r), 1
	if problem := f.validate(repo, who, pr); problem != nil {
		problem["resource"] = "PullRequest"
		return reply{http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{problem}}}
	}
	for _, earlier := range f.pullRequests {
		if earlier.Repo == pr.Repo {
			pr.Number++
		}
	}
	pr.URL = fmt.Sprintf("%s/%s/pull/%d", f.WebURL, pr.Repo, pr.Number)
	f.pullRequests = append(f.pullRequests, pr)
	return reply{http.StatusCreated, pr.json()}
}

func (f *Forge) validate(repo *repo, who caller, pr PullRequest) object {
	holds := func(args ...string) bool {
		cmd := exec.Command(f.git, args...)
		cmd.Env = append(gitEnv(), "GIT_DIR="+repo.path)
		return cmd.Run() == nil
	}
	head, base := "refs/heads/"+pr.Head, "refs/heads/"+pr.Base
	same := func(open PullRequest) bool {
		return open.Repo == pr.Repo && open.Head == pr.Head && open.Base == pr.Base
	}
	switch {
	case pr.Title == "":
		return object{"code": "missing_field", "field": "title"}
	case !holds("show-ref", "--verify", base):
		return object{"code": "invalid", "field": "base"}
	case !holds("show-ref", "--verify", head):
		return object{"code": "invalid", "field": "head"}
	case !who.may(repo, "contents", "read"):
		return object{"code": "custom", "message": "not all refs are readable"}
	case slices.ContainsFunc(f.pullRequests, same):
		return object{"code": "custom", "message": fmt.Sprintf("A pull request already exists for %s:%s.", repo.owner(), pr.Head)}
	case holds("merge-base", "--is-ancestor", head, base):
		return object{"code": "custom", "message": fmt.Sprintf("No commits between %s and %s", pr.Base, pr.Head)}
	}
	return nil
}
