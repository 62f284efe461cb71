package modelapi

import "slices"

const (
	maxPathKeys   = 2
	maxKeyBytes   = 32
	maxFoundBytes = 1 << 20
)

// finder picks the objects at certain paths out of JSON that arrives byte by byte. Unlike a decoder
// it keeps no string, so an image of many megabytes costs no memory. Arrays add nothing to a path.
type finder struct {
	paths [][]string

	depth             int
	keys              [maxPathKeys]string
	inString, escaped bool
	// lastString is a key if a colon follows.
	lastString []byte
	// found grows while an object that opened at foundAt is being read.
	found   []byte
	foundAt int
}

func (f *finder) reset() { *f = finder{paths: f.paths} }

// next returns a wanted object if c is its last byte.
func (f *finder) next(c byte) (object []byte) {
	if f.found != nil && len(f.found) < maxFoundBytes {
		f.found = append(f.found, c)
	}
	switch {
	case f.inString:
		f.inString, f.escaped = f.escaped || c != '"', !f.escaped && c == '\\'
		if f.inString && len(f.lastString) < maxKeyBytes {
			f.lastString = append(f.lastString, c)
		}
	case c == '"':
		f.inString, f.lastString = true, f.lastString[:0]
	case c == ':' && f.depth > 0 && f.depth <= maxPathKeys:
		f.keys[f.depth-1] = string(f.lastString)
	case c == '{':
		if f.found == nil && f.atWantedPath() {
			f.found, f.foundAt = []byte{c}, f.depth
		}
		f.depth++
	case c == '}' && f.depth > 0:
		if f.depth--; f.found != nil && f.depth == f.foundAt {
			object, f.found = f.found, nil
		}
	}
	return object
}

func (f *finder) atWantedPath() bool {
	return f.depth <= maxPathKeys && slices.ContainsFunc(f.paths, func(wanted []string) bool { return slices.Equal(wanted, f.keys[:f.depth]) })
}
