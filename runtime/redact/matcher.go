package redact

// matcher is an Aho-Corasick automaton. It is never changed once built.
type matcher struct {
	// states[0] is the start, whose edges are in first.
	states []state
	first  [256]int32
}

// state stands for one prefix of a form.
type state struct {
	label byte
	// child and sibling link the states that are one byte longer.
	child, sibling int32
	// fallback is the longest proper suffix that is a state too.
	fallback int32
	depth    int32
	// match is the length of the longest form that ends here.
	match int32
}

// span is a stretch of text, without its end.
type span struct{ start, end int }

func newMatcher(forms map[string]bool) *matcher {
	m := &matcher{states: make([]state, 1)}
	for form := range forms {
		m.insert(form)
	}
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		parent := queue[0]
		for id := m.states[parent].child; id != 0; id = m.states[id].sibling {
			if s := &m.states[id]; parent != 0 {
				s.fallback = m.step(m.states[parent].fallback, s.label)
				s.match = max(s.match, m.states[s.fallback].match)
			}
			queue = append(queue, id)
		}
	}
	return m
}

func (m *matcher) insert(form string) {
	var at int32
	for _, b := range []byte(form) {
		next := m.edge(at, b)
		if next == 0 {
			next = int32(len(m.states))
			m.states = append(m.states, state{label: b, sibling: m.states[at].child, depth: m.states[at].depth + 1})
			m.states[at].child = next
			if at == 0 {
				m.first[b] = next
			}
		}
		at = next
	}
	m.states[at].match = m.states[at].depth
}

func (m *matcher) edge(from int32, b byte) int32 {
	if from == 0 {
		return m.first[b]
	}
	id := m.states[from].child
	for id != 0 && m.states[id].label != b {
		id = m.states[id].sibling
	}
	return id
}

func (m *matcher) step(from int32, b byte) int32 {
	for {
		if next := m.edge(from, b); next != 0 || from == 0 {
			return next
		}
		from = m.states[from].fallback
	}
}

// scan adds the secrets in text to spans, joining those that overlap. It also
// returns where the longest tail starts that more text could make into a secret.
func (m *matcher) scan(text string, spans []span) (_ []span, tail int) {
	var at int32
	for i := range len(text) {
		at = m.step(at, text[i])
		length := int(m.states[at].match)
		if length == 0 {
			continue
		}
		found := span{i + 1 - length, i + 1}
		for len(spans) > 0 && spans[len(spans)-1].end > found.start {
			last := spans[len(spans)-1]
			found, spans = span{min(last.start, found.start), max(last.end, found.end)}, spans[:len(spans)-1]
		}
		spans = append(spans, found)
	}
	for at != 0 && m.states[at].child == 0 {
		at = m.states[at].fallback
	}
	return spans, len(text) - int(m.states[at].depth)
}
