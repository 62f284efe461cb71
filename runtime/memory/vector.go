package memory

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"
)

// These, and the hyperplanes, are a storage format.
const (
	bands      = 16
	bandBits   = 12
	sketchBits = bands * bandBits
)

// doubtfulBits is how many bits of each band a query tries both ways.
const doubtfulBits = 3

// vector is an embedding with one signed byte for each dimension, which keeps its direction.
type vector []byte

// quantize returns nil for an embedding that has no direction.
func quantize(embedding []float64) vector {
	largest := 0.0
	for _, x := range embedding {
		largest = max(largest, math.Abs(x))
	}
	if largest == 0 {
		return nil
	}
	v := make(vector, len(embedding))
	for i, x := range embedding {
		v[i] = byte(int8(math.Round(x / largest * math.MaxInt8)))
	}
	return v
}

// cosine is zero for vectors of different lengths.
func (v vector) cosine(other vector) float64 {
	if len(v) != len(other) {
		return 0
	}
	var product, mine, theirs int
	for i := range v {
		a, b := int(int8(v[i])), int(int8(other[i]))
		product, mine, theirs = product+a*b, mine+a*a, theirs+b*b
	}
	return float64(product) / math.Sqrt(float64(mine)*float64(theirs))
}

// projection is a vector's signed distance from each of the fixed random hyperplanes.
// The closer two vectors are, the more signs they share.
type projection [sketchBits]int

func (v vector) project() *projection {
	var p projection
	planes := rand.NewPCG(1, 2)
	for _, component := range v {
		x := int(int8(component))
		for first := 0; first < sketchBits; first += 64 {
			signs := planes.Uint64()
			for i := range 64 {
				p[first+i] += x * (int(signs>>i&1)*2 - 1)
			}
		}
	}
	return &p
}

// sketch packs the signs.
func (p *projection) sketch() []byte {
	packed := make([]byte, sketchBits/8)
	for i, distance := range p {
		if distance > 0 {
			packed[i/8] |= 1 << (i % 8)
		}
	}
	return packed
}

func differingBits(a, b []byte) int {
	count := 0
	for i := range a {
		count += bits.OnesCount8(a[i] ^ b[i])
	}
	return count
}

// buckets names the vector's bucket in each band. It adds those that lie across the band's nearest
// hyperplanes, as many of these as doubtful says, where a neighbour is most likely to have fallen.
func (p *projection) buckets(scope uuid.UUID, model string, doubtful int) []int64 {
	var buckets []int64
	for band := range bands {
		distances := p[band*bandBits:][:bandBits]
		signs, nearest := 0, make([]int, bandBits)
		for i, distance := range distances {
			if nearest[i] = i; distance > 0 {
				signs |= 1 << i
			}
		}
		slices.SortFunc(nearest, func(a, b int) int {
			return cmp.Compare(max(distances[a], -distances[a]), max(distances[b], -distances[b]))
		})
		patterns := []int{signs}
		for _, i := range nearest[:doubtful] {
			for _, pattern := range patterns {
				patterns = append(patterns, pattern^1<<i)
			}
		}
		for _, pattern := range patterns {
			buckets = append(buckets, int64(digest(scope, fmt.Sprintf("%s %d %d", model, band, pattern))>>1))
		}
	}
	return buckets
}
