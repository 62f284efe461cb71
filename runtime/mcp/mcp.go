// Package mcp serves a run's server tools over the Model Context Protocol.
package mcp

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rouse/runtime/adapter"
	"rouse/runtime/tool"
)

const (
	maxRequestBytes = 8 << 20
	// heartbeat is well within the minute after which a program's HTTP client may drop a silent response.
	heartbeat = 20 * time.Second
)

// Handler offers exactly these tools over streamable HTTP. It checks no token: the gateway in front of it does.
// It keeps no sessions, so nothing of it outlives a request. A program that hides every tool with
// some name gives that name as the URL's "reserved" parameter, and gets the tool with "_tool" added.
func Handler(tools []tool.Tool) http.Handler {
	return http.MaxBytesHandler(sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
		server := sdk.NewServer(&sdk.Implementation{Name: adapter.MCPName, Version: "1"}, nil)
		for _, t := range tools {
			description := &sdk.Tool{Name: t.Name, Description: t.Description, InputSchema: t.Schema, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.ReadOnly}}
			if slices.Contains(r.URL.Query()["reserved"], t.Name) {
				description.Name += "_tool"
			}
			server.AddTool(description, caller(r.Context(), t))
		}
		return server
	}, &sdk.StreamableHTTPOptions{Stateless: true}), maxRequestBytes)
}

// caller runs a tool under its HTTP request's context, which ends when the client leaves or the run does.
func caller(ctx context.Context, t tool.Tool) sdk.ToolHandler {
	return func(callCtx context.Context, call *sdk.CallToolRequest) (_ *sdk.CallToolResult, err error) {
		// The SDK calls this on a goroutine of its own, where a panic would end the server.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the tool crashed: %v", cause)
			}
		}()
		defer keepAlive(callCtx, call)()
		result := t.Run(ctx, call.Params.Arguments, func(string) {})
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: result.Output}}, IsError: result.IsError}, nil
	}
}

// keepAlive reports progress until stop is called, since a tool may wait a day for a person.
func keepAlive(ctx context.Context, call *sdk.CallToolRequest) (stop func()) {
	token := call.Params.GetProgressToken()
	if token == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for beat := 1.0; ; beat++ {
			select {
			case <-ctx.Done():
				return
			case <-time.After(heartbeat):
				// If the client has left, its request's context ends the tool.
				_ = call.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: beat})
			}
		}
	}()
	return func() { cancel(); <-stopped }
}
