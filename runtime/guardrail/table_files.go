package guardrail

import (
	"regexp"
	"strings"
)

const (
	grepValued list = "-A -B -C -m -d -D --after-context --before-context --context --max-count --exclude --exclude-dir"
	rgValued   list = "-A -B -C -m -g -t -T -j -M -r -E -d --after-context --before-context --context --max-count --glob --iglob --type --type-not --replace"
	sedInPlace list = "-i -I --in-place"
)

// filePrograms read, write and remove files.
var filePrograms = []program{
	{names: "ls|dir|stat|du|df|basename|dirname|realpath|readlink|which|whereis|whoami|id|groups|uname|arch|nproc", readOnly: true, blind: true},
	{names: "uptime|free|ps|pgrep|printenv|locale|getconf|seq|expr|tr|yes", readOnly: true, blind: true},
	{names: "cat|tac|nl|wc|cmp|comm|diff|paste|join|fold|fmt|column|expand|rev|od|hexdump|strings|cksum|md5sum|sha1sum|sha256sum|sha512sum|shasum|zcat", readOnly: true},
	{names: "head|tail", readOnly: true, valued: "-n -c --lines --bytes"},
	{names: "cut", readOnly: true, valued: "-b -c -d -f"},
	{names: "date", readOnly: true, valued: "-d --date", changing: "-s --set"},
	{names: "hostname", listsWhenBare: true, changing: "-F --file -b --boot"},
	{names: "file", readOnly: true, blind: true, changing: "-C --compile"},
	{names: "tree", readOnly: true, blind: true, outputs: "-o", changing: "-R"},
	{names: "base64", readOnly: true, outputs: "-o --output"},
	{names: "sort", readOnly: true, valued: "-k -t -S", outputs: "-o --output", changing: "--compress-program"},
	{names: "uniq", readOnly: true, valued: "-f -s -w", writes: afterFirst},
	{names: "xxd", readOnly: true, valued: "-c -g -l -o -s", writes: afterFirst},
	{names: "tee", readOnly: true, writes: allOperands},
	{names: "grep|egrep|fgrep", readOnly: true, expressions: "-e --regexp", inputs: "-f --file", valued: grepValued},
	{names: "rg", readOnly: true, expressions: "-e --regexp", inputs: "-f --file", valued: rgValued, changing: "--pre --hostname-bin"},
	{names: "fd|fdfind", readOnly: true, blind: true, refine: runsAnythingIf("-x -X --exec --exec-batch")},
	{names: "jq", readOnly: true, expressions: "-f --from-file"},
	{names: "sed", readOnly: true, expressions: "-e --expression", inputs: "-f --file", inert: inertSed.MatchString,
		changing: sedInPlace + " -f --file", writes: operandsIf(sedInPlace)},
	{names: "awk|gawk|mawk", readOnly: true, expressions: "-e --source", inputs: "-f --file", valued: "-F -v", inert: inertAwk,
		changing: "-f --file -i --include -l --load -E --exec -o --pretty-print -p --profile -d --dump-variables -D --debug -W"},
	{names: "perl|ruby", expressions: "-e -E", valued: "-I -M -m -r", inOrder: true, writes: operandsIf("-i")},
	{names: "node|rustc|gcc|clang|java|make|cmake"},

	{names: "rm|rmdir|unlink|shred|trash|rimraf", effects: fileDelete, blind: true, writes: allOperands},
	{names: "mkdir|mkfifo", blind: true, valued: "-m --mode", writes: allOperands},
	{names: "touch|truncate", blind: true, valued: "-d -r -s -t --date --reference --size", writes: allOperands},
	{names: "chmod|chown|chgrp", blind: true, writes: afterMode},
	{names: "mv", valued: "-S", outputs: "-t --target-directory", writes: allOperands},
	{names: "cp|ln", valued: "-S", outputs: "-t --target-directory", writes: destination},
	{names: "install", valued: "-m -o -g -S", outputs: "-t --target-directory", writes: installed},
	{names: "dd", writes: ddOutput},
	{names: "patch", valued: "-p", inputs: "-i --input", outputs: "-o --output", chdir: "-d --directory", writes: workingDir},
	{names: "tar", valued: "-f --file -C --directory --exclude", writes: tarOutput, refine: addIf("--remove-files", fileDelete)},
	{names: "unzip", outputs: "-d"},
	{names: "zip", writes: firstOperand},
	{names: "gzip|gunzip|bzip2|bunzip2|xz|unxz", writes: compressed},
}

// inertSed matches the scripts that only select, substitute and print: no w, and no e.
var inertSed = func() *regexp.Regexp {
	// A delimiter inside brackets does not end a pattern, so brackets with one are not taken.
	pattern := func(delimiter string) string {
		member := `(\[:\w+:\]|[^\]\[\n` + delimiter + `])`
		first := `(\^` + member + `|\[:\w+:\]|[^\]\[\n^` + delimiter + `])`
		return `(\\.|\[` + first + member + `*\]|[^\\\[\n` + delimiter + `])*`
	}
	address := `(\d+(~\d+)?|\+\d+|\$|/` + pattern("/") + `/I?)`
	verbs := `[pdqnN=lgGhHx{}]`
	for _, delimiter := range []string{`/`, `\|`, `#`} {
		verbs += `|s` + delimiter + pattern(delimiter) + delimiter + `(\\.|[^\\\n` + delimiter + `])*` + delimiter + `[gpiI\d]*`
	}
	return regexp.MustCompile(`^([\s;]*(` + address + `(,` + address + `)?)? *!?(` + verbs + `))*[\s;]*$`)
}()

var activeAwk = regexp.MustCompile(`(?s)system|getline|@|print.*[>|]`)

func inertAwk(program string) bool { return !activeAwk.MatchString(program) }

func afterMode(c call) []word {
	if len(c.operands) > 1 && c.operands[0].known() && !strings.Contains(c.operands[0].text, "/") {
		return c.operands[1:]
	}
	return c.operands
}

func installed(c call) []word {
	if c.given("-d --directory") {
		return c.operands
	}
	return destination(c)
}

func compressed(c call) []word {
	if c.givenExactly("-c --stdout -l -t") {
		return nil
	}
	return c.operands
}

func ddOutput(c call) (files []word) {
	for _, operand := range c.operands {
		if name, ok := strings.CutPrefix(operand.text, "of="); ok {
			files = append(files, operand.with(name))
		} else if operand.mayHideOption() {
			files = append(files, operand)
		}
	}
	return files
}

func tarOutput(c call) []word {
	// The first operand may be the options, without their dash.
	letters := ""
	if !c.given("-c -x -t -r -u --create --extract --list --append") && len(c.operands) > 0 {
		letters = c.operands[0].text
	}
	switch dirs := c.values("-C --directory"); {
	case c.given("-c -r -u --create --append"):
		return c.values("-f --file")
	case strings.ContainsAny(letters, "cru"):
		return c.operands[1:min(2, len(c.operands))]
	case !c.given("-x --extract") && !strings.Contains(letters, "x"):
		return nil
	case len(dirs) > 0:
		return dirs
	}
	return workingDir(c)
}
