package memory

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

func TestTheCloserAVectorTheLikelierItsBucketIsRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	const pairs = 200
	for _, want := range []struct{ cosine, atLeast, atMost float64 }{{0, 0, 0.08}, {0.5, 0.4, 0.7}, {0.6, 0.6, 0.9}, {0.8, 0.97, 1}} {
		found := 0
		for range pairs {
			a, b := make([]float64, 256), make([]float64, 256)
			for i := range a {
				a[i] = random.NormFloat64()
				b[i] = want.cosine*a[i] + math.Sqrt(1-want.cosine*want.cosine)*random.NormFloat64()
			}
			read := quantize(a).project().buckets(uuid.Nil, "model", doubtfulBits)
			if slices.ContainsFunc(quantize(b).project().buckets(uuid.Nil, "model", 0), func(bucket int64) bool { return slices.Contains(read, bucket) }) {
				found++
			}
		}
		share := float64(found) / pairs
		t.Logf("cosine %.1f: %.2f found", want.cosine, share)
		require.True(t, share >= want.atLeast && share <= want.atMost)
	}
}
