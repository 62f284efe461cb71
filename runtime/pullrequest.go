package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"rouse/domain"
	"rouse/ent"
	"rouse/fault"
	"rouse/runtime/credential"
	"rouse/runtime/tool"
)

type pullRequestArguments struct {
	Title string `json:"title"`
	Body  string `json:"body,omitempty"`
	Repo  string `json:"repo,omitempty" jsonschema_description:"The repo's name. Needed only if there are several."`
	Base  string `json:"base,omitempty" jsonschema_description:"The branch to merge into. Defaults to the repo's default branch."`
	Ready bool   `json:"ready,omitempty" jsonschema_description:"Mark it ready for review. Otherwise it is a draft."`
}

func hasRemote(repo *ent.Repo) bool { return repo.RemoteURL != nil }

func (e *execution) pullRequestTool() tool.Tool {
	return tool.New(tool.Spec[pullRequestArguments]{
		Name:        "open_pull_request",
		Description: "Open a pull request for this conversation's branch, which must have been pushed. A person may be asked first. Returns its address.",
		Run: func(ctx context.Context, arguments pullRequestArguments, _ func(string)) tool.Result {
			address, err := e.openPullRequest(ctx, arguments)
			if err != nil {
				return e.toolFailure(err)
			}
			e.markProductive()
			return tool.Result{Output: address}
		},
	})
}

func (e *execution) openPullRequest(ctx context.Context, arguments pullRequestArguments) (string, error) {
	i := slices.IndexFunc(e.repos, func(repo *ent.Repo) bool {
		return repo.Name == arguments.Repo || arguments.Repo == "" && len(e.repos) == 1
	})
	switch {
	case i < 0:
		return "", fault.New(fault.BadInput, "repo must be the name of one of this conversation's repos")
	case !hasRemote(e.repos[i]):
		return "", fault.New(fault.BadInput, "the repo has no remote")
	case !e.repos[i].RemoteTrusted:
		return "", fault.New(fault.NoForgeCredential, "the server's credentials are used only for a remote that the server owner has set")
	}
	repo := e.repos[i]
	// What leaves the server is redacted as the journal is.
	request := credential.PullRequest{
		Title: e.secrets.String(arguments.Title), Body: e.secrets.String(arguments.Body),
		Head: e.root.Trees[i].Branch, Base: cmp.Or(arguments.Base, repo.DefaultBranch), Draft: !arguments.Ready,
	}
	kind, effects := "draft pull request", []domain.Effect{domain.EffectPRCreate}
	if arguments.Ready {
		kind, effects = "pull request", append(effects, domain.EffectPRPublish)
	}
	summary := fmt.Sprintf("Open a %s on %s, from %s into %q\n%s\n\n%s", kind, *repo.RemoteURL, request.Head, request.Base, request.Title, request.Body)
	if err := e.permit(ctx, summary, effects...); err != nil {
		return "", err
	}
	return e.forge.OpenPullRequest(ctx, *repo.RemoteURL, request)
}
