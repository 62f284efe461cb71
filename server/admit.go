package server

import (
	"context"
	"net"
	"net/netip"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"rouse/ent/viewer"
	"rouse/graph"
)

type peerKey struct{}

// withPeer notes the address at the other end of a connection. Forwarding headers are not read, since a client can write them.
func withPeer(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, peerKey{}, conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr())
}

func peerOf(ctx context.Context) netip.Addr {
	peer, _ := ctx.Value(peerKey{}).(netip.Addr)
	return peer
}

// authenticate is the way in for every route and every operation on a socket, so it is where requests are counted.
func (s *Server) authenticate(ctx context.Context, token string) (context.Context, error) {
	var person *viewer.Viewer
	err := s.requests.Admit(token, peerOf(ctx), func() (err error) {
		person, err = s.parts.Accounts.Authenticate(ctx, token)
		return err
	})
	return viewer.With(ctx, person), err
}

func (s *Server) admitOperation(ctx context.Context, op *graphql.OperationContext) error {
	if err := graph.CheckComplexity(op); err != nil || op.Operation.Operation != ast.Subscription {
		return err
	}
	return s.subscriptions.Open(ctx, viewer.From(ctx).UserID)
}
