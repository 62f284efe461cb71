package main

import (
	"context"
	"net/http"

	"github.com/Khan/genqlient/graphql"
	"github.com/gorilla/websocket"
)

// bearer is a token, which it adds to genqlient's requests and sockets.
type bearer string

func (token bearer) Do(request *http.Request) (*http.Response, error) {
	request.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultClient.Do(request)
}

// DialContext returns a socket that lasts as long as ctx.
func (token bearer) DialContext(ctx context.Context, url string, header http.Header) (graphql.WSConn, error) {
	header.Set("Authorization", "Bearer "+string(token))
	socket, response, err := websocket.DefaultDialer.DialContext(ctx, url, header)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	return socket, response.Body.Close()
}
