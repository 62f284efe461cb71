//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/tidwall/gjson"
)

type vars = map[string]any

var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16, DisableCompression: true}, Timeout: patience}

// send returns the body of a successful response.
func send(method, url, token string, body any) (io.ReadCloser, error) {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequest(method, url, &encoded)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := web.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		reason, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s: %s: %.500s", url, response.Status, reason)
	}
	return response.Body, nil
}

func fetch(method, url, token string, body any) []byte {
	response := must(send(method, url, token, body))
	defer response.Close()
	return must(io.ReadAll(response))
}

func post(url, token string, body any) gjson.Result {
	return gjson.ParseBytes(fetch(http.MethodPost, url, token, body))
}

// eventStream reads server-sent events.
type eventStream struct {
	io.Closer
	lines *bufio.Scanner
}

func openEvents(method, url, token string, body any) (*eventStream, error) {
	response, err := send(method, url, token, body)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(response)
	lines.Buffer(make([]byte, 64<<10), 64<<20)
	return &eventStream{response, lines}, nil
}

// data never returns io.EOF, since each protocol has its own way to say that it is over.
func (s *eventStream) data() ([]byte, error) {
	for s.lines.Scan() {
		if data, ok := bytes.CutPrefix(s.lines.Bytes(), []byte("data: ")); ok {
			return data, nil
		}
	}
	return nil, cmp.Or(s.lines.Err(), io.ErrUnexpectedEOF)
}
