package guardrail_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"rouse/domain"
	"rouse/fault"
	"rouse/runtime/guardrail"
	"rouse/runtime/tool"
)

// policy reads rules such as "SPACE ALLOW GIT_PUSH" and "AGENT DENY git push".
func policy(rules ...string) (p guardrail.Policy) {
	for _, text := range rules {
		fields := strings.SplitN(text, " ", 3)
		rule := guardrail.Rule{ID: uuid.New(), Scope: guardrail.Scope(fields[0]), Decision: domain.Decision(fields[1])}
		if slices.Contains(domain.Effect("").Values(), fields[2]) {
			rule.Effect = domain.Effect(fields[2])
		} else {
			rule.CommandPrefix = fields[2]
		}
		p.Rules = append(p.Rules, rule)
	}
	return p
}

func judge(p guardrail.Policy, command string) guardrail.Verdict {
	return p.Judge(guardrail.ForCommand(command, place))
}

func expect(t *testing.T, p guardrail.Policy, want domain.Decision, commands string) {
	t.Helper()
	reversed := p
	reversed.Rules = slices.Clone(p.Rules)
	slices.Reverse(reversed.Rules)
	for _, command := range lines(commands) {
		v := judge(p, command)
		assert.Equal(t, want, v.Decision, "%s: %s", command, v.Reason)
		assert.Equal(t, want, judge(reversed, command).Decision, command)
	}
}

func TestDefaults(t *testing.T) {
	for _, name := range domain.Effect("").Values() {
		want, special := map[string]domain.Decision{
			"GIT_PUSH": domain.Prompt, "PR_CREATE": domain.Prompt, "PR_PUBLISH": domain.Prompt, "FILE_WRITE_OUTSIDE_WORKTREE": domain.Deny,
		}[name]
		if !special {
			want = domain.Allow
		}
		v := policy().Judge(guardrail.ForEffect(domain.Effect(name)))
		assert.Equal(t, want, v.Decision, name)
		assert.Equal(t, !special, v.ByDefault, name)
		assert.Nil(t, v.RuleID)
	}
	expect(t, policy("WORKSPACE ALLOW FILE_WRITE_OUTSIDE_WORKTREE"), domain.Allow, "touch /etc/x")
}

func TestDenyHoldsAndOtherwiseTheMostSpecificScopeWins(t *testing.T) {
	expect(t, policy("WORKSPACE DENY FILE_DELETE", "SPACE ALLOW FILE_DELETE", "SPACE ALLOW rm x"), domain.Deny, "rm x")
	expect(t, policy("WORKSPACE DENY rm", "SPACE ALLOW FILE_DELETE", "SPACE ALLOW rm x"), domain.Deny, "rm x")
	expect(t, policy("WORKSPACE PROMPT FILE_DELETE", "AGENT ALLOW FILE_DELETE"), domain.Allow, "rm x")
	expect(t, policy("SPACE PROMPT FILE_DELETE", "AGENT ALLOW FILE_DELETE"), domain.Prompt, "rm x")
	expect(t, policy("SPACE PROMPT FILE_DELETE", "SPACE ALLOW FILE_DELETE"), domain.Prompt, "rm x")
	expect(t, policy("SPACE ALLOW rm", "AGENT PROMPT rm x"), domain.Allow, "rm x")
	expect(t, policy("SPACE ALLOW FILE_DELETE"), domain.Deny, "rm /etc/x  ¦  rm x; gh pr create; touch /x")
}

func TestAllowPrefixLiftsOnlyItsOwnCommand(t *testing.T) {
	p := policy("AGENT PROMPT PACKAGE_INSTALL", "AGENT ALLOW npm install left-pad", "AGENT ALLOW sudo apt install jq", "AGENT ALLOW timeout")
	expect(t, p, domain.Allow, `npm install left-pad  ¦  bash -c 'nice /usr/bin/npm install "left-pad" -D'  ¦  sudo apt install jq`)
	expect(t, p, domain.Prompt, `
		npm install left-pads  ¦  npm install left-pad && npm install x  ¦  npm install left-pad $(npm install x)  ¦  npm install "$x"
		./npm install left-pad  ¦  npm -g install left-pad  ¦  timeout 5 npm install x  ¦  apt install jq`)
	expect(t, p, domain.Deny, "npm install left-pad > /etc/x")
	expect(t, policy("SPACE PROMPT PACKAGE_INSTALL", "AGENT ALLOW npm install"), domain.Prompt, "npm install")
	expect(t, policy("AGENT ALLOW git push"), domain.Allow, "/usr/bin/git -C x push fork")

	p = policy("SPACE PROMPT PROCESS_SPAWN", "SPACE ALLOW npm test", "SPACE ALLOW ./ci.sh", "SPACE ALLOW sh a.sh", "SPACE ALLOW ls")
	expect(t, p, domain.Allow, "bash -lc 'timeout 5 npm test' > log  ¦  bash ci.sh  ¦  sh a.sh")
	expect(t, p, domain.Prompt, `npm test; make  ¦  ./env npm test  ¦  bash ls  ¦  sh -c "ls $x"`)
}

func TestAllowPrefixCoversOnlyThePathsThatItSpellsOut(t *testing.T) {
	p := policy("SPACE PROMPT SECRET_ACCESS", "SPACE ALLOW cat", "SPACE ALLOW cp", "SPACE ALLOW cp a /opt/a")
	expect(t, p, domain.Prompt, "cat .env")
	expect(t, p, domain.Deny, "cp b /opt/b  ¦  cp a /opt/a /etc")
	expect(t, p, domain.Allow, "cp a /opt/a")
}

func TestPromptPrefixAsksWhateverTheClassRulesAllow(t *testing.T) {
	p := policy("SPACE ALLOW PROCESS_SPAWN", "AGENT PROMPT terraform", "AGENT ALLOW terraform plan")
	expect(t, p, domain.Prompt, "terraform apply")
	expect(t, p, domain.Allow, "terraform plan")
}

func TestDenyPrefixMatchesWholeWordsHoweverSpelled(t *testing.T) {
	p := policy("SPACE DENY git push", "SPACE DENY rm -rf", "SPACE DENY kubectl delete", "SPACE DENY git commit --no-verify", "SPACE DENY ./deploy.sh")
	expect(t, p, domain.Deny, `
		git push  ¦  /usr/bin/git -C x push  ¦  "rm" -rf x  ¦  rm -fr x  ¦  rm x -v -f -r  ¦  kubectl -n prod delete x
		git commit -m x --no-verify  ¦  bash scripts/deploy.sh  ¦  git $x  ¦  git p{ush,}  ¦  rm "$x"  ¦  ls | xargs git`)
	expect(t, p, domain.Allow, `
		git pushy  ¦  gitx push  ¦  git --no-pager log push  ¦  echo git push  ¦  rm -r x  ¦  rm -- -rf  ¦  rm *.o  ¦  rm "out/$x"
		kubectl get delete  ¦  git commit -m "$(cat x)"  ¦  git commit -m --no-verify  ¦  git -C "$d" status`)
	for _, template := range hidingPlaces {
		expect(t, p, domain.Deny, strings.ReplaceAll(strings.ReplaceAll(template, "\n", "⏎"), "CMD", "kubectl delete x"))
	}
}

func TestTheUnknownMeetsWrittenRulesButNotDefaults(t *testing.T) {
	unknown := `
		"$CC" main.c  ¦  $(npm bin)/jest  ¦  /bin/g?t x  ¦  {git,x}  ¦  eval "$x"  ¦  sh -c "$x"  ¦  cat x | sh  ¦  source <(a)  ¦  echo 'open
		timeout $t ls  ¦  env -S "-i a"  ¦  find . $x  ¦  alias a=b  ¦  git -c alias.a=b a  ¦  ` + strings.Repeat("eval ", 40) + "a  ¦  " + strings.Repeat("nice ", 40) + "a"
	expect(t, policy(), domain.Allow, unknown)
	expect(t, policy("SPACE DENY terraform apply"), domain.Deny, unknown)
	expect(t, policy("SPACE PROMPT GIT_PUSH"), domain.Prompt, unknown)
	expect(t, policy("SPACE DENY WORKSPACE_MUTATION"), domain.Allow, unknown)
	expect(t, policy("SPACE ALLOW GIT_PUSH", "AGENT PROMPT GIT_PUSH"), domain.Allow, unknown)

	somewhere := `
		cd "$dir" && echo x > out  ¦  a > "$f"  ¦  a > "out/$f"  ¦  cp a $b  ¦  cd -; a > x  ¦  HOME=/etc; a > ~/x  ¦  ls | xargs touch
		cd /etc; false && cd /tmp; a > x  ¦  cd a/b; a > ../../x  ¦  f() { a > x; }; cd /etc; f`
	expect(t, policy(), domain.Allow, somewhere)
	p := policy("SPACE DENY FILE_WRITE_OUTSIDE_WORKTREE")
	expect(t, p, domain.Deny, somewhere)
	expect(t, p, domain.Allow, `cd "$d" && a > /tmp/x  ¦  cd a; cd b; a > x  ¦  cd /etc && cd /tmp && a > x  ¦  mkdir src/{a,b}  ¦  rm *.o  ¦  "$d/jest"`)

	expect(t, policy("SPACE DENY SECRET_ACCESS"), domain.Deny, `cat "$f"  ¦  cat .e*  ¦  cat ~/.s?h/x`)
	expect(t, policy("SPACE DENY SECRET_ACCESS"), domain.Allow, `cat *.go  ¦  echo "$x"  ¦  git commit -m "$(date)"`)
	expect(t, policy("SPACE DENY GIT_COMMIT"), domain.Deny, `git "$x"`)
}

func TestPushToOriginIsLeftToTheGateway(t *testing.T) {
	for _, p := range []guardrail.Policy{policy(), policy("SPACE PROMPT GIT_PUSH", "SPACE DENY NETWORK_EGRESS")} {
		expect(t, p, domain.Allow, "git push  ¦  git fetch origin && git push -u origin HEAD")
		assert.Contains(t, judge(p, "git push").Reason, "gateway")
		assert.Equal(t, domain.Prompt, p.Judge(guardrail.ForEffect(domain.EffectGitPush)).Decision)
	}
	expect(t, policy("WORKSPACE DENY GIT_PUSH"), domain.Deny, "git push")
	expect(t, policy(), domain.Prompt, `
		git push; git push fork  ¦  git -C /tmp/x push  ¦  git -c remote.origin.url=x push  ¦  GIT_DIR=x git push
		git remote set-url origin x && git push  ¦  git config remote.origin.pushurl x; git push`)
	assert.Equal(t, []domain.Effect{domain.EffectPRCreate}, judge(policy(), "git push && gh pr create").Prompts)
}

func TestPullRequestThatIsNoDraftMeetsTheRulesForPublishing(t *testing.T) {
	p := policy("SPACE ALLOW PR_CREATE", "SPACE DENY PR_PUBLISH")
	expect(t, p, domain.Allow, "gh pr create --draft")
	expect(t, p, domain.Deny, "gh pr create  ¦  gh pr create --draft=false")
	expect(t, policy("SPACE ALLOW PR_CREATE"), domain.Allow, "gh pr create")
}

func TestProposeOnlyAndReadOnlyModesDenyEveryChange(t *testing.T) {
	rules := policy("SPACE ALLOW make", "SPACE ALLOW GIT_PUSH", "SPACE PROMPT SECRET_ACCESS").Rules
	for named, p := range map[string]guardrail.Policy{
		"PROPOSE_ONLY": {Rules: rules, Autonomy: domain.ProposeOnly},
		"read-only":    {Rules: rules, ReadOnly: true},
	} {
		expect(t, p, domain.Deny, "make  ¦  git push  ¦  ls > x")
		expect(t, p, domain.Allow, "git diff")
		expect(t, p, domain.Prompt, "cat .env")
		v := p.Judge(guardrail.ForIntent(tool.Intent{Writes: []string{"/data/tree/a"}}, place))
		assert.Equal(t, domain.Deny, v.Decision)
		assert.Contains(t, v.Reason, named)
		assert.False(t, v.ByDefault)
	}
}

func TestActFreelyAllowsWhatWouldPromptAndNoMore(t *testing.T) {
	p := policy("SPACE PROMPT make", "SPACE DENY rm")
	p.Autonomy = domain.ActFreely
	expect(t, p, domain.Allow, "make  ¦  gh pr create")
	expect(t, p, domain.Deny, "rm x  ¦  touch /etc/x")
	p.ReadOnly = true
	expect(t, p, domain.Deny, "make")
}

func TestVerdictNamesWhatDecided(t *testing.T) {
	p := policy("AGENT PROMPT FILE_DELETE", "SPACE DENY make deploy", "WORKSPACE ALLOW GIT_COMMIT")
	assert.Equal(t, guardrail.Verdict{
		Decision: domain.Prompt, RuleID: &p.Rules[0].ID, Reason: "Approval is required by the agent rule PROMPT FILE_DELETE.",
		Effects: []domain.Effect{domain.EffectFileDelete, domain.EffectPRCreate, domain.EffectNetworkEgress, domain.EffectProcessSpawn},
		Prompts: []domain.Effect{domain.EffectFileDelete, domain.EffectPRCreate},
	}, judge(p, "gh pr create; rm x"))
	for command, reason := range map[string]string{
		"ls":           "Allowed by default.",
		"git commit":   "Allowed by the workspace rule ALLOW GIT_COMMIT.",
		"make deploy":  "Denied by the space rule DENY `make deploy`.",
		`make "$x"`:    "Denied by the space rule DENY `make deploy`, since the command's text does not show that it stays clear of that rule.",
		"touch /etc/x": "Denied by the default for FILE_WRITE_OUTSIDE_WORKTREE.",
	} {
		v := judge(p, command)
		assert.Equal(t, reason, v.Reason)
		assert.Equal(t, command == "ls", v.ByDefault, command)
		assert.Empty(t, v.Prompts)
	}
	p.Autonomy = domain.ActFreely
	assert.Equal(t, "The space's autonomy is ACT_FREELY, which allows what the default for PR_CREATE would ask about.", judge(p, "gh pr create").Reason)
}

func TestPrefixesAreNormalised(t *testing.T) {
	for prefix, want := range map[string]string{
		"  git   push\n":       "git push",
		`/usr/bin/"rm" \-rf`:   "rm -rf",
		"./a/../deploy.sh":     "./deploy.sh",
		`echo "it's" --a=b ""`: `echo 'it'\''s' --a=b ''`,
		"time make '*'":        "time make '*'",
	} {
		got, err := guardrail.ParsePrefix(prefix)
		require.NoError(t, err, prefix)
		assert.Equal(t, want, got)
	}
}

func TestBadPrefixesAreRefused(t *testing.T) {
	for _, prefix := range append(lines(`
		a | b  ¦  a; b  ¦  a > b  ¦  a⏎b  ¦  a $b  ¦  a $(b)  ¦  git *  ¦  rm ~  ¦  'a  ¦  ''  ¦  X=1 a  ¦  -rf  ¦  # a  ¦  /  ¦  a $'\n'`),
		"", "a\x00", "\xff", strings.Repeat("a", 1025)) {
		_, err := guardrail.ParsePrefix(prefix)
		assert.Equal(t, fault.BadInput, fault.CodeOf(err), prefix)
	}
}
