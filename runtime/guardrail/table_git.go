package guardrail

import (
	"slices"
	"strings"
)

const (
	gitRedirecting  list = "-c --config-env --git-dir --work-tree --exec-path"
	logValued       list = "-n -S -G -L --grep --author --since --until"
	branchChanging  list = "-d -D -m -M -c -C -f -u --delete --move --copy --force --set-upstream-to --unset-upstream --edit-description --no-list"
	refFilters      list = "-l --list --contains --no-contains --merged --no-merged --points-at"
	transportValued list = "-o --push-option --depth --deepen -j --jobs -s --strategy -X"
	// otherTransport options name a repository, or a program to reach it with.
	otherTransport list = "--repo --receive-pack --upload-pack --exec --multiple"
)

// gitRedirectingVariables are the starts of the names of variables that can change what origin means.
var gitRedirectingVariables = []string{"GIT_DIR", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_SSH", "GIT_PROXY", "GIT_EXEC_PATH", "HOME", "XDG_CONFIG_HOME"}

var gitPrograms = []program{
	{names: "git", chdir: "-C", valued: "-c --config-env --git-dir --work-tree --namespace",
		flags: "-P --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects", changing: gitRedirecting, refine: configuresGit},
	{names: "git status|rev-parse|ls-files|ls-tree|merge-base|describe|name-rev|show-ref|for-each-ref|check-ignore|check-attr|count-objects|cherry|version",
		readOnly: true, blind: true},
	{names: "git log|show|diff|diff-tree|diff-index|diff-files|range-diff|whatchanged|shortlog|rev-list|blame|annotate",
		readOnly: true, valued: logValued, outputs: "--output"},
	{names: "git cat-file", readOnly: true},
	{names: "git grep", readOnly: true, expressions: "-e", inputs: "-f", valued: "-A -B -C -m", changing: "-O --open-files-in-pager"},
	{names: "git branch", listsWhenBare: true, listing: refFilters, changing: branchChanging, valued: "--sort --format", blind: true, writes: workingDir},
	{names: "git tag", listsWhenBare: true, listing: refFilters, changing: "-d --delete", valued: "-m --sort --format", blind: true, writes: workingDir},
	{names: "git config", inOrder: true, listing: "-l --list --get --get-all --get-regexp", changing: "--no-list --no-get --no-get-all --no-get-regexp",
		valued: "-f --file --type", blind: true, refine: editsGitConfig},
	{names: "git config get|list", readOnly: true, blind: true},
	{names: "git remote", listsWhenBare: true},
	{names: "git remote get-url", readOnly: true},
	{names: "git remote add|set-url|rename|remove|rm", refine: func(s *shell, _ call, _ *Command) { s.originInDoubt = true }},
	{names: "git remote show|prune|update", refine: reachesRemote},
	{names: "git reflog", listsWhenBare: true, valued: "-n", changing: "--output"},
	{names: "git stash", blind: true, writes: workingDir},
	{names: "git stash|reflog list|show", readOnly: true, outputs: "--output"},
	{names: "git worktree list", readOnly: true},
	{names: "git worktree add", valued: "-b -B", writes: firstOperand},
	{names: "git worktree remove", effects: fileDelete, writes: allOperands},
	{names: "git submodule status", readOnly: true},
	{names: "git submodule add|update", effects: network, writes: workingDir},
	{names: "git submodule foreach", runs: joinedScript},
	{names: "git bisect run", runs: operandCommand},

	{names: "git add|checkout|switch|restore|reset|mv|apply|update-ref|gc", blind: true, writes: workingDir},
	{names: "git init", valued: "-b --initial-branch", writes: allOperands},
	{names: "git rm|clean", effects: fileDelete, blind: true, writes: workingDir},
	{names: "git commit|commit-tree|merge|cherry-pick|revert|am", effects: gitCommit, blind: true,
		valued: "-m --message --author --date -C -c", inputs: "-F --file", writes: workingDir},
	{names: "git rebase", effects: gitCommit, blind: true, scripts: "-x --exec", writes: workingDir},
	{names: "git archive|format-patch", outputs: "-o --output --output-directory"},
	{names: "git credential", effects: secretAccess},

	{names: "git push", effects: gitPush, blind: true, valued: transportValued + " --repo", refine: reachesRemote},
	{names: "git send-pack|http-push", effects: gitPush | network},
	{names: "git subtree|lfs push", effects: gitPush | network},
	{names: "git fetch", blind: true, valued: transportValued, refine: reachesRemote},
	{names: "git pull", blind: true, valued: transportValued, writes: workingDir, refine: reachesRemote},
	{names: "git ls-remote", blind: true, refine: reachesRemote},
	{names: "git clone", effects: network, valued: transportValued + " -b --branch -c --config --origin --reference --filter", writes: destination},
}

// reachesRemote tells the worktree's own origin, which is the gateway, from any other repository.
func reachesRemote(s *shell, c call, command *Command) {
	origin := len(c.operands) == 0 && !c.vague || len(c.operands) > 0 && c.operands[0].text == "origin"
	if origin && s.inRoot() && !s.originInDoubt && !c.given(otherTransport) {
		command.toOrigin = true
	} else {
		command.certain |= network
	}
}

func configuresGit(s *shell, c call, _ *Command) {
	if c.given("--config-env --git-dir --exec-path") {
		s.originInDoubt = true
	}
	for _, setting := range c.values("-c --config-env") {
		s.setGitKey(setting)
	}
}

func editsGitConfig(s *shell, c call, _ *Command) {
	for _, operand := range c.operands[:max(0, len(c.operands)-1)] {
		s.setGitKey(operand)
	}
}

func (s *shell) setGitKey(setting word) {
	key, _, _ := strings.Cut(strings.ToLower(setting.text), "=")
	section, _, _ := strings.Cut(key, ".")
	if section == "alias" || strings.Contains(section, hole) {
		s.anything()
	}
	if slices.Contains([]string{"remote", "url", "branch", "include", "includeif"}, section) || strings.Contains(section, hole) {
		s.originInDoubt = true
	}
}
