package subscription_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"rouse/graph/subscription"
)

func TestTheFirstFailureStands(t *testing.T) {
	ctx, failure := subscription.Watch(t.Context())
	subscription.Fail(ctx, nil)
	require.NoError(t, failure())

	first := errors.New("first")
	subscription.Fail(ctx, first)
	subscription.Fail(ctx, errors.New("second"))
	require.ErrorIs(t, failure(), first)
}
