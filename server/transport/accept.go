package transport

import (
	"cmp"
	"mime"
	"net/http"
	"strconv"
	"strings"
)

const (
	mediaJSON     = "application/json"
	mediaResponse = "application/graphql-response+json"
	mediaEvents   = "text/event-stream"
)

// accepted is what a request's Accept header allows.
type accepted struct {
	best   string // the first of the most wanted types, or "" if none can be served
	events bool   // an event stream is allowed, even if it is not the best
}

func negotiate(header http.Header) accepted {
	var accept accepted
	var bestQuality float64
	for entry := range strings.SplitSeq(cmp.Or(strings.Join(header.Values("Accept"), ","), "*/*"), ",") {
		mediaType, params, err := mime.ParseMediaType(entry)
		if err != nil {
			continue
		}
		quality, err := strconv.ParseFloat(cmp.Or(params["q"], "1"), 64)
		if err != nil || quality <= 0 {
			continue
		}
		switch mediaType {
		case mediaJSON, mediaResponse:
		case "*/*", "application/*":
			mediaType = mediaJSON
		case mediaEvents:
			accept.events = true
		default:
			continue
		}
		if quality > bestQuality {
			accept.best, bestQuality = mediaType, quality
		}
	}
	return accept
}

// jsonType is the type of any answer that is not a stream.
func (a accepted) jsonType() string {
	if a.best == mediaResponse {
		return mediaResponse
	}
	return mediaJSON
}
