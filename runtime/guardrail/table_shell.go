package guardrail

import "cmp"

// shellPrograms are the builtins, and the programs that run other programs.
var shellPrograms = []program{
	{names: "true|false|:|echo|pwd|test|[|exit|return|break|continue|shift|wait|sleep|type|set", readOnly: true, blind: true},
	{names: "printf", readOnly: true, blind: true, inOrder: true, changing: "-v"},
	{names: "read", readOnly: true, blind: true, valued: "-d -n -N -p -t -u", changing: "-a", refine: setsVariables},
	{names: "cd|pushd", readOnly: true, blind: true, refine: changesDir},
	{names: "popd", readOnly: true, refine: func(s *shell, _ call, _ *Command) { s.cd(anyDir) }},
	{names: "alias|enable", listsWhenBare: true, refine: runsAnything},
	{names: "hash", refine: runsAnythingIf("-p")},

	{names: "sh|bash|dash|ash|ksh|mksh|zsh", runs: shellScript, readOnly: true,
		valued: "-o -O", inputs: "--rcfile --init-file", changing: "-i --rcfile --init-file"},
	{names: "source|.", runs: shellScript},
	{names: "eval", runs: joinedScript, readOnly: true},
	{names: "watch", runs: joinedScript, valued: "-n --interval"},
	{names: "trap", runs: laterScript, readOnly: true},
	{names: "su|script", scripts: "-c --command"},
	{names: "parallel", refine: runsAnything},

	{names: "command", runs: operandCommand, readOnly: true, listing: "-v -V"},
	{names: "builtin|nohup|setsid|busybox", runs: operandCommand, readOnly: true},
	{names: "exec", runs: operandCommand, readOnly: true, valued: "-a", changing: "-a"},
	{names: "env", runs: operandCommand, readOnly: true, valued: "-u --unset -a --argv0", chdir: "-C --chdir",
		scripts: "-S --split-string", changing: "-a --argv0 -S --split-string"},
	{names: "time", runs: operandCommand, readOnly: true, valued: "-f --format", outputs: "-o --output"},
	{names: "timeout", runs: operandCommand, readOnly: true, skip: 1, valued: "-k --kill-after -s --signal"},
	{names: "nice", runs: operandCommand, readOnly: true, valued: "-n --adjustment"},
	{names: "stdbuf", runs: operandCommand, readOnly: true, valued: "-i -o -e --input --output --error"},
	{names: "ionice", runs: operandCommand, valued: "-c -n --class --classdata"},
	{names: "taskset|chrt|chroot", runs: operandCommand, skip: 1},
	{names: "flock", runs: operandCommand, skip: 1, valued: "-w --timeout -E", scripts: "-c --command"},
	{names: "sudo|doas", runs: operandCommand, valued: "-u -g -h -p -C -T -U -r -t --user --group --host --prompt", chdir: "-D --chdir"},
	{names: "strace|ltrace", runs: operandCommand, valued: "-e -p -s", outputs: "-o"},
	{names: "xvfb-run|unshare|caffeinate|corepack|cross-env", runs: operandCommand},
	{names: "xargs", runs: appendedCommand, readOnly: true, inputs: "-a --arg-file", changing: "--process-slot-var",
		valued: "-I -J -d -E -L -n -P -s --delimiter --max-args --max-procs --max-chars"},
	{names: "find", runs: findActions, readOnly: true, blind: true},
	{names: "python", runs: operandCommand, runsIf: "-m", valued: "-c -W -X"},
}

func changesDir(s *shell, c call, _ *Command) {
	switch {
	case len(c.operands) == 0:
		s.cd(word{text: cmp.Or(s.home, hole), dynamic: s.home == ""})
	case c.operands[0].text == "-":
		s.cd(anyDir)
	default:
		s.cd(c.operands[0])
	}
}

func setsVariables(s *shell, c call, _ *Command) {
	for _, name := range c.operands {
		s.assign(name.text)
	}
}

func runsAnything(s *shell, _ call, _ *Command) { s.anything() }

func runsAnythingIf(options list) func(*shell, call, *Command) {
	return func(s *shell, c call, _ *Command) {
		if c.vague || c.given(options) {
			s.anything()
		}
	}
}
