# build, run, install, dist, generate, test and microbench need only Go, git and make.

# Go compiles everything again for each set of these, so every target but the race run shares one.
export GOFLAGS := $(strip $(filter-out -trimpath,$(GOFLAGS)) -trimpath)
export CGO_ENABLED := 0

# With no tag such as v1.2.3, the version in release/release.go stands.
VERSION ?= $(patsubst v%,%,$(shell git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null))
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
PREFIX ?= $(HOME)/.local
# Not every shell expands the tilde in PREFIX=~/dir.
BINDIR = $(patsubst ~/%,$(HOME)/%,$(PREFIX:%/=%)/bin)

LINT_VERSION := v2.15.0
LINT := bin/lint-$(LINT_VERSION)/golangci-lint

# Each is written by its project's postinstall script, so it marks a finished `npm ci`.
NPM_PACKAGES := $(addsuffix /node_modules/go.mod,web test/clients examples/typescript)
HAS_NPM := $(shell command -v npm)

# The race detector needs cgo, and so a C compiler.
RACE ?= $(if $(shell command -v $(firstword $(shell go env CC))),-race)
# Instrumenting SQLite's machine-translated C would take most of the tests' time. Its driver stays instrumented.
RACE_FLAGS := $(if $(RACE),$(RACE) -gcflags=modernc.org/sqlite/lib=-race=false)
RAPID_SEED ?= 1
FUZZ_TIME ?= 10s
CHAOS_ROUNDS ?= 200
# Tests that start the real program share one build of it.
TEST_BINARY := $(CURDIR)/bin/test/rouse

.PHONY: build run install dist web test chaos lint generate released-schema bench microbench fuzz

build:
	go build $(if $(VERSION),-ldflags "-X rouse/release.Version=$(VERSION)") -o bin/rouse ./cmd/rouse

# Flags go in ARGS: make run ARGS="--listen 127.0.0.1:9000"
run: build
	bin/rouse serve $(ARGS)

install: build
	mkdir -p "$(DESTDIR)$(BINDIR)"
	install -m 755 bin/rouse "$(DESTDIR)$(BINDIR)/rouse"
	@case ":$$PATH:" in *":$(BINDIR):"*) ;; *) \
		echo '$(BINDIR) is not on your PATH. To add it: export PATH="$(BINDIR):$$PATH"' ;; esac

dist:
	go run ./release/pack -version "$(VERSION)" $(PLATFORMS)

# The bundle in web/dist is committed, so that building the program needs no Node.js.
web: web/node_modules/go.mod
	npm --prefix web run build

# Tests run programs whose sources Go's result cache does not track, hence -count=1. Vetting is left to lint.
test: $(if $(HAS_NPM),$(NPM_PACKAGES))
	$(if $(HAS_NPM),npm --prefix web test)
	go build -o "$(TEST_BINARY)" ./cmd/rouse
	CGO_ENABLED=$(if $(RACE),1,0) ROUSE_TEST_BINARY="$(TEST_BINARY)" RAPID_SEED=$(RAPID_SEED) go test $(RACE_FLAGS) -count=1 -vet=off -timeout 20m ./...

# The fault suite, with a new seed unless CHAOS_SEED gives one. Nothing in it may skip: docs/recovery.md says what it needs.
chaos: test/clients/node_modules/go.mod
	go build -o "$(TEST_BINARY)" ./cmd/rouse
	CI=true ROUSE_TEST_BINARY="$(TEST_BINARY)" CHAOS_ROUNDS=$(CHAOS_ROUNDS) CHAOS_SEED=$(or $(CHAOS_SEED),$$(date +%s)) \
		go test -count=1 -vet=off -v -parallel 3 -timeout 2h -run '^TestFaults' ./test/chaos

lint: $(LINT) $(NPM_PACKAGES)
	go vet ./...
	$(LINT) run ./...
	npm --prefix web run lint
	npm --prefix test/clients run lint
	npm --prefix examples/typescript run lint

# Each generator reads what the one before it wrote.
generate:
	cd domain && go run ./enumgen
	go run ./ent/entgen
	go run github.com/99designs/gqlgen generate
	go generate ./cli/... ./examples/go

# At a release: from then on, the tests fail on a change that would break a client of this schema.
released-schema: build
	bin/rouse schema >bin/released.graphql
	mv bin/released.graphql test/clients/testdata/released.graphql

# Flags go in ARGS: make bench ARGS="-quick -only deltas"
bench: build $(if $(HAS_NPM),test/clients/node_modules/go.mod)
	go run ./test/bench $(ARGS)

# One package at a time, so that benchmarks do not compete for the processor.
microbench:
	go test -p 1 -vet=off -run '^$$' -bench . -benchmem -timeout 1h ./...

# Go fuzzes one target at a time. A failing input is saved under the package's testdata, where it becomes a test.
fuzz:
	git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=': ' read -r file _ target; do \
		go test -vet=off -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZ_TIME) "./$$(dirname "$$file")" || exit 1; \
	done

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(NPM_PACKAGES): %/node_modules/go.mod: %/package.json %/package-lock.json
	npm --prefix $* ci
