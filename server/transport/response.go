package transport

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"rouse/fault"
)

// present is Options.Present with the guarantee of a code.
func (h *Handler) present(ctx context.Context, err error) *gqlerror.Error {
	shown := *h.opts.Present(ctx, err)
	if shown.Extensions["code"] == nil {
		shown.Extensions = maps.Clone(shown.Extensions)
		errcode.Set(&shown, string(fault.CodeOf(err)))
	}
	return &shown
}

// errorList returns the JSON array of errors that tells a client about err.
func (h *Handler) errorList(ctx context.Context, err error) []byte {
	list, presented := err.(gqlerror.List) //nolint:errorlint // A list wrapped by a resolver has not been presented.
	if !presented {
		list = gqlerror.List{h.present(ctx, err)}
	}
	text, err := encode(list)
	if err != nil {
		return []byte(`[{"message":"internal error","extensions":{"code":"INTERNAL"}}]`)
	}
	return text
}

// errorResult returns a result with no data entry, which says that nothing more was executed.
func (h *Handler) errorResult(ctx context.Context, err error) []byte {
	return fmt.Appendf(nil, `{"errors":%s}`, h.errorList(ctx, err))
}

// encode returns one line of valid UTF-8, whatever raw JSON a scalar wrote.
// A line break would split an event, and a stray byte makes a browser drop its socket.
func encode(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("encoding a result: %w", err)
	}
	if !utf8.Valid(text) {
		text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	}
	return text, nil
}
