package main

import (
	"context"
	"encoding/json"

	"github.com/Khan/genqlient/graphql"
	"github.com/tidwall/gjson"
)

type object = map[string]any

// session sends operations until one fails. The rest then do nothing, so a sequence needs one look at err.
type session struct {
	server graphql.Client
	err    error
}

// do returns the operation's first field.
func (s *session) do(ctx context.Context, document string, variables object) gjson.Result {
	var data json.RawMessage
	if s.err == nil {
		s.err = s.server.MakeRequest(ctx, &graphql.Request{Query: document, Variables: variables}, &graphql.Response{Data: &data})
	}
	return gjson.GetBytes(data, "*")
}

// create calls the mutation that creates a type, and returns the id.
func (s *session) create(ctx context.Context, typeName string, input object) string {
	return s.do(ctx, `mutation($input: Create`+typeName+`Input!) { create`+typeName+`(input: $input) { id } }`, object{"input": input}).Get("id").Str
}
