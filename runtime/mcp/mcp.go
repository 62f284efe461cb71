// Package mcp serves a run's server tools over the Model Context Protocol.
package mcp

import (
	"context"
	"fmt"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"rouse/runtime/adapter"
	"rouse/runtime/tool"
)

const maxRequestBytes = 8 << 20

// Handler offers exactly these tools over streamable HTTP. It checks no token: the gateway in front of it does.
// It keeps no sessions, so nothing of it outlives a request.
func Handler(tools []tool.Tool) http.Handler {
	return http.MaxBytesHandler(sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
		server := sdk.NewServer(&sdk.Implementation{Name: adapter.MCPName, Version: "1"}, nil)
		for _, t := range tools {
			description := &sdk.Tool{Name: t.Name, Description: t.Description, InputSchema: t.Schema, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.ReadOnly}}
			server.AddTool(description, caller(r.Context(), t))
		}
		return server
	}, &sdk.StreamableHTTPOptions{Stateless: true}), maxRequestBytes)
}

// caller runs a tool under its HTTP request's context, which ends when the client leaves or the run does.
func caller(ctx context.Context, t tool.Tool) sdk.ToolHandler {
	return func(_ context.Context, call *sdk.CallToolRequest) (_ *sdk.CallToolResult, err error) {
		// The SDK calls this on a goroutine of its own, where a panic would end the server.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the tool crashed: %v", cause)
			}
		}()
		result := t.Run(ctx, call.Params.Arguments, func(string) {})
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: result.Output}}, IsError: result.IsError}, nil
	}
}
