package guardrail

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	forgeValued list = "-R --repo -t --title -b --body -d --description -B --base -H --head"
	apiSending  list = "-X --method -f --raw-field -F --field --input"
	// curlDetours send a request somewhere other than its operands say.
	curlDetours list = "-x --proxy --preproxy --url -K --config --connect-to --resolve -L --location --socks5 --socks5-hostname"
)

var forgePrograms = []program{
	{names: "gh|glab", effects: network, valued: "-R --repo"},
	{names: "gh|glab pr|mr|issue|run|release|repo|ci|workflow", effects: network, valued: "-R --repo"},
	{names: "gh|glab pr|mr|issue|run|release|repo|ci|workflow list|view|status|diff|checks", effects: network, readOnly: true, blind: true},
	{names: "gh pr create|new", effects: network | prCreate, valued: "-R --repo -t --title -b --body -B --base -H --head",
		inputs: "-F --body-file", blind: true, refine: mayPublish},
	{names: "glab mr create|new", effects: network | prCreate, valued: forgeValued, blind: true, refine: mayPublish},
	{names: "gh|glab pr|mr ready|merge|accept", effects: network | prPublish, valued: "-b --body -t --subject", blind: true},
	{names: "glab mr update", effects: network, valued: forgeValued, blind: true, refine: addIf("-r --ready", prPublish)},
	{names: "gh|glab api", effects: network, readOnly: true, changing: apiSending, blind: true,
		valued: "-X --method -f --raw-field -H --header -q --jq", inputs: "-F --field --input", refine: callsForgeAPI},
	{names: "gh|glab repo sync", effects: network | gitPush},
	{names: "gh repo create", effects: network, refine: addIf("--push", gitPush)},
	{names: "gh|glab auth token", effects: secretAccess},
	{names: "gh|glab auth status", effects: network, refine: addIf("-t --show-token", secretAccess)},
}

var networkPrograms = []program{
	{names: "curl", refine: fetchesURLs, outputs: "-o --output --output-dir -D --dump-header -c --cookie-jar",
		inputs: "-d --data --data-binary --data-urlencode --json -F --form -T --upload-file -K --config",
		valued: "-H --header -X --request -u --user -A --user-agent -m --max-time --connect-timeout --retry -w --write-out --data-raw"},
	{names: "wget", effects: network, outputs: "-O --output-document -P --directory-prefix -o --output-file", inputs: "--post-file --body-file"},
	{names: "ssh|sftp|ftp|telnet|nc|ncat|netcat|socat|http|https|xh|aria2c|ping|dig|nslookup|host|whois|traceroute|nmap|ssh-keyscan", effects: network},
	{names: "scp", effects: network, valued: "-P -o -F -J", inputs: "-i", writes: destination},
	{names: "rsync", valued: "-e --rsh --exclude --include", writes: destination, refine: synchronises},
	{names: "aws|gcloud|gsutil|az|kubectl|helm|vault|op", effects: network},
	{names: "aws secretsmanager|configure", effects: network | secretAccess},
	{names: "gcloud secrets|auth", effects: network | secretAccess},
	{names: "az keyvault", effects: network | secretAccess},
	{names: "vault|op read|kv|item", effects: network | secretAccess},
	{names: "kubectl get|describe secret|secrets", effects: network | secretAccess},
	{names: "docker|podman pull|push|login", effects: network},
}

// mayPublish holds a pull request that is not a draft to the rules for publishing, though not to a second default.
func mayPublish(_ *shell, c call, command *Command) {
	draft := slices.ContainsFunc(c.options, func(o option) bool { return list("-d --draft").has(o.name) && o.value.text == "" })
	if !draft {
		command.possible |= prPublish
	}
}

var forgeRequests = map[classes]*regexp.Regexp{
	prCreate:  regexp.MustCompile(`/(pulls|merge_requests)/?$|createPullRequest|mergeRequestCreate`),
	prPublish: regexp.MustCompile(`/(pulls|merge_requests)/[^/]+/merge$|markPullRequestReadyForReview|mergePullRequest|mergeRequestAccept`),
}

func callsForgeAPI(_ *shell, c call, command *Command) {
	methods := c.values("-X --method")
	if !c.vague && (!c.given(apiSending) || len(methods) == 1 && methods[0].text == "GET") {
		return
	}
	for _, w := range slices.Concat(c.operands, c.values(apiSending)) {
		for class, request := range forgeRequests {
			if request.MatchString(w.text) {
				command.certain |= class
			} else if !w.known() {
				command.possible |= class
			}
		}
	}
}

// fetchesURLs does not count a request to a server inside the sandbox as egress.
func fetchesURLs(_ *shell, c call, command *Command) {
	remote := func(w word) bool {
		if !strings.Contains(w.text, "://") {
			w.text = "http://" + w.text
		}
		address, err := url.Parse(w.text)
		return err != nil || !list("localhost 127.0.0.1 ::1").has(address.Hostname())
	}
	if c.vague || c.given(curlDetours) || slices.ContainsFunc(c.operands, remote) {
		command.certain |= network
	}
}

func synchronises(_ *shell, c call, command *Command) {
	for _, operand := range c.operands {
		if host, _, _ := strings.Cut(operand.text, "/"); strings.Contains(host, ":") {
			command.certain |= network
		} else if operand.dynamic {
			command.possible |= network
		}
	}
	for _, o := range c.options {
		if strings.HasPrefix(o.name, "--del") || o.name == "--remove-source-files" {
			command.certain |= fileDelete
		}
	}
}
