package guardrail

import (
	"slices"
	"strings"
)

const (
	findRuns    list = "-exec -execdir -ok -okdir"
	findOutputs list = "-fprint -fprint0 -fprintf -fls"
	findNames   list = "-name -iname -path -ipath -wholename"
	findValued  list = "-regex -iregex -lname -type -newer -newermt -mtime -mmin -size -user -group -perm -maxdepth -mindepth -printf"
)

func (s *shell) find(command *Command, arguments []word) {
	for len(arguments) > 0 && list("-H -L -P -E -O1 -O2 -O3 --").has(arguments[0].text) {
		arguments = arguments[1:]
	}
	// One root stands for all: the one that is most likely outside.
	found, worst := word{text: "./" + hole}, match(-1)
	for _, root := range arguments {
		if isOption(root.text) || root.text == "(" || root.text == "!" {
			break
		}
		if how := s.outside(resolve(s.dir, root)); how > worst {
			found, worst = bounded(root), how
			found.text += "/" + hole
		}
	}
	var named Command
	for i := 0; i < len(arguments); i++ {
		w, hasValue := arguments[i], i+1 < len(arguments) && !arguments[i+1].splits
		switch {
		case w.splits:
			s.anything()
		case w.mayHideOption():
			command.possible, command.changes = command.possible|fileDelete|writeOutside, true
		case w.text == "-delete":
			command.certain |= fileDelete
			s.write(command, found)
		case findRuns.has(w.text):
			end := i + 1
			for end < len(arguments) && !endsExec(arguments[end-1], arguments[end]) {
				end++
			}
			command.certain, command.possible = command.certain|named.certain, command.possible|named.possible
			s.exec(slices.Clone(arguments[i+1:end]), found, strings.HasSuffix(w.text, "dir"))
			i = end
		case hasValue && findOutputs.has(w.text):
			i++
			s.write(command, arguments[i])
		case hasValue && findNames.has(w.text):
			i++
			s.read(&named, arguments[i])
		case hasValue && findValued.has(w.text):
			i++
		}
	}
}

func endsExec(previous, w word) bool {
	return w.text == ";" || w.text == "+" && previous.text == "{}"
}

func (s *shell) exec(words []word, found word, inItsDir bool) {
	if s.bytes += len(words) * len(found.text); s.bytes > maxScriptBytes || s.layers >= maxLayers {
		s.anything()
		return
	}
	// A word that splits could end this action and start another.
	if slices.ContainsFunc(words, func(w word) bool { return w.splits }) {
		s.anything()
	}
	s.layers++
	s.apart(func() {
		if inItsDir {
			s.changeDir(found)
			found = word{text: "./" + hole}
		}
		substitute(words, "{}", found)
		s.run(words, anyWords)
	})
	s.layers--
}
