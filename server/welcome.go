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
	console := fmt.Sprintf("Open the console: %s/\n", s.URL)
	if _, err := s.asOwner(ctx); err == nil {
		console = fmt.Sprintf(`Open the console: %s/#code=%s

The link signs you in once, within an hour. For another:

    %s
`, s.URL, s.signInCode.Issue(), command("console"))
	}
	terminal := fmt.Sprintf(`Or, in another terminal, go to a git checkout and give an agent a task:

    %s "fix the failing test"
`, command("run"))
	if !hasModel {
		terminal = fmt.Sprintf(`No model key is set. Add one in the console, or start again with ANTHROPIC_API_KEY or OPENAI_API_KEY set.
To watch a scripted demo agent (not a model) fix a sample repo, in another terminal:

    %s
`, command("demo"))
	}
	_, err = fmt.Fprintf(w, "\n%s\n%s\nThe API is at %s/graphql, with an explorer at /graphiql. Your token is in %s.\n\n",
		console, terminal, s.URL, s.dir.file(ownerTokenFile))
	return err
}
