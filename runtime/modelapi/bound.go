package modelapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"rouse/fault"
)

const (
	// vendorTokens covers what a vendor adds to a prompt, such as its instructions for calling tools.
	vendorTokens = 1024
	// maxCount keeps the product of two of a request's numbers far from overflow.
	maxCount = 1 << 24
)

// Bound is what a request says about the most that it can use.
type Bound struct {
	// Input is at least the tokens of its text, since no token is shorter than a byte.
	Input int64
	// Opaque is true if it holds or names input whose size does not tell its tokens, such as an image.
	Opaque bool
	// WritesCache and WritesHourCache say which of the dearer classes its input can fall in.
	WritesCache, WritesHourCache bool
	// Output is the limit that it asks for on each of its Choices, or zero. Thinking is the budget within that.
	Output, Choices, Thinking int64
	// Unbounded describes its first part that costs more than its tokens at the model's price.
	Unbounded string
}

// Bound judges every occurrence of a key, as Inspect does. Its errors are BadInput.
func (c Call) Bound() (Bound, error) {
	b := bounding{Bound: Bound{Input: int64(len(c.Body)) + vendorTokens, Choices: 1}}
	in := newInspection(c.Body)
	in.observe = func(at path, value json.Token) {
		if reach := c.api.reach(at, value); reach == reachByURL {
			b.Opaque = true
		} else {
			b.refuse(reach)
		}
		c.api.bound(&b, at, value)
	}
	if err := cmp.Or(in.walk(make(path, 0, 32)), b.err); err != nil {
		return Bound{}, fault.New(fault.BadInput, "the model request cannot be bounded: %w", err)
	}
	return b.Bound, nil
}

// Limited returns the body with this output limit, in the provider's spelling and in no other. Its errors are BadInput.
func (c Call) Limited(output int64) ([]byte, error) {
	body, err := edit(c.Body, func(request members) error { return c.api.limit(request, c.Model, fmt.Append(nil, output)) })
	if err != nil {
		return nil, fault.New(fault.BadInput, "the model request cannot be given an output limit: %w", err)
	}
	return body, nil
}

type bounding struct {
	Bound
	err error
}

func (b *bounding) refuse(what string) { b.Unbounded = cmp.Or(b.Unbounded, what) }

// refuseUnless refuses a setting that has none of the values that go at the list price.
func (b *bounding) refuseUnless(setting string, value json.Token, plain ...string) {
	if text, _ := value.(string); !slices.Contains(plain, text) {
		b.refuse(fmt.Sprintf("the %s %.50q", setting, fmt.Sprint(value)))
	}
}

// raise takes no string for a number, although some servers would.
func (b *bounding) raise(count *int64, at path, value json.Token) {
	number, _ := value.(json.Number)
	if figure, err := number.Float64(); err != nil {
		b.err = fmt.Errorf("%q must be a number", at[len(at)-1])
	} else if figure > 0 {
		*count = max(*count, int64(math.Ceil(min(figure, maxCount))))
	}
}

// members are those of a JSON object.
type members map[string]json.RawMessage

// remove takes out a key in every spelling, and returns one of its values.
func (m members) remove(folded string) (value json.RawMessage) {
	maps.DeleteFunc(m, func(key string, held json.RawMessage) bool {
		if fold(key) == folded {
			value = held
		}
		return fold(key) == folded
	})
	return value
}

// edit rewrites an object, which may be absent or null, and leaves the values that change does not touch as they were.
func edit(object []byte, change func(members) error) ([]byte, error) {
	var read members
	if object != nil {
		if err := json.Unmarshal(object, &read); err != nil {
			return nil, err
		}
	}
	if read == nil {
		read = members{}
	}
	if err := change(read); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(read)
	return out.Bytes(), err
}
