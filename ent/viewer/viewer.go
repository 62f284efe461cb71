// Package viewer carries who is asking. Every database access needs a viewer.
package viewer

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"rouse/domain"
	"rouse/fault"
)

// Viewer is a signed-in person, with the roles that they held when the operation began.
type Viewer struct {
	UserID  uuid.UUID
	TokenID uuid.UUID
	// ServerOwner runs the installation, and is an owner of every workspace.
	ServerOwner bool
	Roles       map[uuid.UUID]domain.Role
}

type contextKey struct{}

// system is the server acting for itself. It is the only viewer that privacy rules let through unchecked.
var system = &Viewer{ServerOwner: true}

// With returns a context in which v is asking.
func With(ctx context.Context, v *Viewer) context.Context {
	return context.WithValue(ctx, contextKey{}, v)
}

// System returns a context in which the server is asking.
func System(ctx context.Context) context.Context { return With(ctx, system) }

// From returns who is asking, or nil.
func From(ctx context.Context) *Viewer {
	v, _ := ctx.Value(contextKey{}).(*Viewer)
	return v
}

// IsSystem reports whether v is the server itself.
func (v *Viewer) IsSystem() bool { return v == system }

// Has reports whether v holds at least the role in the workspace.
func (v *Viewer) Has(workspaceID uuid.UUID, role domain.Role) bool {
	return v != nil && (v.ServerOwner || slices.Contains(role.AndAbove(), string(v.Roles[workspaceID])))
}

// Require fails unless the viewer holds at least the role. To an outsider the
// workspace does not exist.
func Require(ctx context.Context, workspaceID uuid.UUID, role domain.Role) error {
	v := From(ctx)
	switch {
	case v.Has(workspaceID, role):
		return nil
	case v.Has(workspaceID, domain.RoleViewer):
		return fault.New(fault.Forbidden, "this needs the %s role in the workspace, and yours is %s",
			strings.ToLower(string(role)), strings.ToLower(string(v.Roles[workspaceID])))
	default:
		return fault.New(fault.NotFound, "workspace not found")
	}
}

// RequireServerOwner fails unless the server owner is asking. The action completes "only the server owner can".
func RequireServerOwner(ctx context.Context, action string) error {
	if v := From(ctx); v == nil || !v.ServerOwner {
		return fault.New(fault.Forbidden, "only the server owner can %s", action)
	}
	return nil
}
