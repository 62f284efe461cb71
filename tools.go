//go:build tools

// Package tools pins the code generators that `make generate` runs.
package tools

import (
	_ "entgo.io/contrib/entgql"
	_ "entgo.io/ent/entc"
	_ "github.com/99designs/gqlgen"
	_ "github.com/Khan/genqlient"
)
