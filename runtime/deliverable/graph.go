package deliverable

import (
	"slices"
	"strings"
)

// maxNodes bounds the steps of a plan, and the tickets of a proposal.
const maxNodes = 100

// graph says which of a call's entries wait for which. Its problems go to the form.
type graph struct {
	*form
	// kind is what an entry is called, such as "step".
	kind     string
	keys     []string
	waitsFor [][]int
}

func (g *graph) add(key string) {
	if slices.Contains(g.keys, key) {
		g.refuse("two %ss have the key %q: give each its own", g.kind, key)
	}
	g.keys, g.waitsFor = append(g.keys, key), append(g.waitsFor, nil)
}

// find returns the places of the keys that a field of the entry at from names.
func (g *graph) find(from int, field string, keys ...string) (places []int) {
	for _, key := range keys {
		if at := slices.Index(g.keys, key); at >= 0 {
			places = append(places, at)
		} else {
			g.refuse("%s of %s %q names %q, which is no %s's key: use one of %s", field, g.kind, g.keys[from], key, g.kind, strings.Join(g.keys, ", "))
		}
	}
	return places
}

// order puts each entry after those that it waits for, and otherwise keeps the order given.
// The remedy is for the model, if there is a cycle.
func (g *graph) order(remedy string) (order []int) {
	placed := make([]bool, len(g.keys))
	var place func(at int, path []string)
	place = func(at int, path []string) {
		if start := slices.Index(path, g.keys[at]); start >= 0 {
			g.refuse("the %ss wait for each other in a cycle, %s -> %s: %s", g.kind, strings.Join(path[start:], " -> "), g.keys[at], remedy)
		}
		if placed[at] || g.err != nil {
			return
		}
		for _, first := range g.waitsFor[at] {
			place(first, append(path, g.keys[at]))
		}
		placed[at], order = true, append(order, at)
	}
	for at := range g.keys {
		place(at, nil)
	}
	return order
}
