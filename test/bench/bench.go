//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"
)

// patience bounds every wait, so that a lost event fails its row.
const patience = 10 * time.Minute

// bench is one row's view of the run.
type bench struct {
	options
	model *model
	table *table
	name  string
	// dir is removed when the row ends, after undo.
	dir  string
	undo []func()
	// logs are those of the processes that the row started.
	logs []string
}

// measure goes on after a row that fails. A missed target is no failure; a wrong or lost event is.
func measure(opts options, dir string) error {
	m, results := startModel(), &table{}
	var failures []error
	for _, r := range opts.rows {
		began := time.Now()
		b := &bench{options: opts, model: m, table: results, name: r.name, dir: dir}
		if err := b.try(r.measure); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
			results.add(r.name, "", "", "", "", "**failed**")
		}
		fmt.Fprintf(os.Stderr, "%s took %s\n", r.name, time.Since(began).Round(time.Second))
	}
	if opts.quick {
		results.note("These are the small sizes of -quick.")
	}
	fmt.Print(results)
	return errors.Join(failures...)
}

// failure is what check panics with. Only a row's own goroutine may raise one.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func expect(holds bool, format string, args ...any) {
	if !holds {
		check(fmt.Errorf(format, args...))
	}
}

func (b *bench) try(measure func(*bench)) (err error) {
	defer func() {
		cause := recover()
		if failed, ok := cause.(failure); ok {
			err, cause = failed.error, nil
			for _, path := range b.logs {
				fmt.Fprintln(os.Stderr, endOf(path))
			}
		}
		for _, step := range slices.Backward(b.undo) {
			step()
		}
		if cause != nil {
			panic(cause)
		}
	}()
	dir := b.tempDir()
	b.dir = dir
	b.atEnd(func() { _ = os.RemoveAll(dir) })
	measure(b)
	return nil
}

func endOf(path string) string {
	text, _ := os.ReadFile(path)
	return string(text[max(0, len(text)-1500):])
}

func (b *bench) atEnd(step func()) { b.undo = append(b.undo, step) }

func (b *bench) tempDir() string { return must(os.MkdirTemp(b.dir, "")) }

func (b *bench) size(full, quick int) int {
	if b.quick {
		return quick
	}
	return full
}

// await fails if nothing comes in time.
func await[T any](what string, from <-chan T) T {
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		panic(failure{fmt.Errorf("gave up waiting for %s", what)})
	}
}

// samples are the figures of one side of a row.
type samples []float64

func (s samples) median() float64 { return s.quantile(0.5) }

// quantile interpolates between ranks. It is zero for a side that was left out.
func (s samples) quantile(q float64) float64 {
	if len(s) == 0 {
		return 0
	}
	sorted, rank := slices.Sorted(slices.Values(s)), q*float64(len(s)-1)
	below := int(rank)
	return sorted[below] + (rank-float64(below))*(sorted[min(below+1, len(s)-1)]-sorted[below])
}

// side takes one round of samples. A nil side is left out.
type side func() samples

// interleave discards one round as a warm-up, and then lets the sides take turns, so that noise hits both.
func interleave(rounds int, product, reference side) (ours, theirs samples) {
	for round := range rounds + 1 {
		ours = append(ours, product()...)
		if reference != nil {
			theirs = append(theirs, reference()...)
		}
		if round == 0 {
			ours, theirs = nil, nil
		}
	}
	return ours, theirs
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }
