package server

import (
	"context"
	"fmt"
	"io"

	"rouse/domain"
	"rouse/ent/provider"
	"rouse/ent/viewer"
)

// Welcome says what to do next. command is how to call this program so that it finds this server.
func (s *Server) Welcome(ctx context.Context, w io.Writer, command func(subcommand string) string) error {
	if s.config.role() == domain.NodeWorker {
		_, err := fmt.Fprintf(w, "\nRouse is running agents. As a worker it serves only /healthz, /readyz and /metrics, at %s.\n", s.URL)
		return err
	}
	hasModel, err := s.parts.DB.Provider.Query().Where(provider.KindNEQ(domain.ProviderDemo)).Exist(viewer.System(ctx))
	if err != nil {
		return err
	}
	next := fmt.Sprintf(`In another terminal, go to a git checkout and give an agent a task:

    %s "fix the failing test"
`, command("run"))
	if !hasModel {
		next = fmt.Sprintf(`No model key is set. In another terminal, watch a scripted demo agent (not a model) fix a sample repo:

    %s

For a real agent, start the server again with ANTHROPIC_API_KEY or OPENAI_API_KEY set.
`, command("demo"))
	}
	_, err = fmt.Fprintf(w, "\nRouse is serving GraphQL at %s/graphql. Your token is in %s.\n%s\n", s.URL, s.dir.file("owner.token"), next)
	return err
}
