package render

import (
	"cmp"
	"slices"
	"strings"

	"rouse/cli/api"
	"rouse/domain"
	"rouse/internal/ptr"
)

// Adapters writes a block for each, then once what is true of them all, or one JSON object for each.
func (s *Screen) Adapters(adapters []api.AdapterInfo) {
	if s.json {
		for _, info := range adapters {
			s.object(info)
		}
		return
	}
	shared := func(promise [2]string) bool {
		return !slices.ContainsFunc(adapters, func(info api.AdapterInfo) bool { return !slices.Contains(promises(info), promise) })
	}
	var common [][2]string
	for _, info := range adapters {
		switch {
		case info.Problem != nil:
			s.line(yellow, info.Name+" · cannot be used")
			s.Fact("Problem", *info.Problem)
		case info.Adapter == domain.AdapterHarness:
			s.line(bold, info.Name+" · built in")
		default:
			s.line(bold, info.Name+" · "+cmp.Or(Line(ptr.Value(info.Version), lineWidth), "installed"))
		}
		s.Fact("Providers", cmp.Or(Kinds(info.Providers, ", ", ""), "none: it uses its own login"))
		if info.Steers {
			s.Fact("Steering", "It takes messages while it runs.")
		}
		for _, promise := range promises(info) {
			if !shared(promise) {
				s.Fact(promise[0], promise[1])
			} else if !slices.Contains(common, promise) {
				common = append(common, promise)
			}
		}
		s.Gap()
	}
	s.line(bold, "For all of them")
	for _, promise := range common {
		s.Fact(promise[0], promise[1])
	}
}

// promises pairs each statement with whether it holds.
func promises(info api.AdapterInfo) (all [][2]string) {
	for _, text := range info.Enforces {
		all = append(all, [2]string{"True", text})
	}
	for _, text := range info.CannotEnforce {
		all = append(all, [2]string{"Not true", text})
	}
	return all
}

// Kinds lists the kinds of provider that are real models, each followed by suffix.
func Kinds(kinds []domain.ProviderKind, separator, suffix string) string {
	var words []string
	for _, kind := range kinds {
		if kind != domain.ProviderDemo {
			words = append(words, string(kind)+suffix)
		}
	}
	return strings.Join(words, separator)
}
