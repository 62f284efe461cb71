package expr

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// decode reads JSON that was checked when it was stored. Nothing gives an empty object.
func decode(stored json.RawMessage) any {
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) != nil {
		return map[string]any{}
	}
	return withNumbers(value)
}

// withNumbers keeps whole numbers whole, so that ids lose no digit and `count + 1` has an overload.
func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		fraction, _ := value.Float64() // Out of range, it is infinite.
		return fraction
	case []any:
		for i, item := range value {
			value[i] = withNumbers(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withNumbers(item)
		}
	}
	return value
}

// encode appends a value as JSON. It stops at maxBytes, because a cheap expression can repeat a large value many times.
func encode(out []byte, value ref.Val, maxBytes int) ([]byte, error) {
	var err error
	switch value := value.(type) {
	case traits.Mapper:
		out, err = encodeMap(out, value, maxBytes)
	case traits.Lister:
		out = append(out, '[')
		for items := value.Iterator(); err == nil && items.HasNext() == types.True; {
			out, err = encode(separated(out), items.Next(), maxBytes)
		}
		out = append(out, ']')
	case *types.Optional:
		if !value.HasValue() {
			return encode(out, types.NullValue, maxBytes)
		}
		return encode(out, value.GetValue(), maxBytes)
	case types.Null:
		out = append(out, "null"...)
	case types.Duration:
		return encode(out, value.ConvertToType(types.StringType), maxBytes)
	case types.String, types.Bool, types.Int, types.Uint, types.Double, types.Bytes, types.Timestamp:
		buffer := bytes.NewBuffer(out)
		encoder := json.NewEncoder(buffer)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(value.Value())
		out = bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	default:
		err = fmt.Errorf("a value of type %s has no JSON form", value.Type().TypeName())
	}
	if err == nil && len(out) > maxBytes {
		err = fmt.Errorf("its value is larger than the %d bytes that are left for it", maxBytes)
	}
	return out, err
}

func encodeMap(out []byte, object traits.Mapper, maxBytes int) (_ []byte, err error) {
	var keys []types.String
	for each := object.Iterator(); each.HasNext() == types.True; {
		key, ok := each.Next().(types.String)
		if !ok {
			return nil, errors.New("a map has a JSON form only if its keys are strings")
		}
		keys = append(keys, key)
	}
	slices.Sort(keys)
	out = append(out, '{')
	for _, key := range keys {
		if out, err = encode(separated(out), key, maxBytes); err != nil {
			return nil, err
		}
		if out, err = encode(append(out, ':'), object.Get(key), maxBytes); err != nil {
			return nil, err
		}
	}
	return append(out, '}'), nil
}

func separated(out []byte) []byte {
	if last := out[len(out)-1]; last == '[' || last == '{' {
		return out
	}
	return append(out, ',')
}
