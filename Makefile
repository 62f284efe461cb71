# build, run, test, generate and bench need only Go, git and make.

LINT_VERSION := v2.15.0
LINT := bin/lint-$(LINT_VERSION)/golangci-lint

# Written by test/clients' postinstall script, so it marks a finished `npm ci`.
CLIENTS := test/clients/node_modules/go.mod
CLIENTS_IF_NPM := $(if $(shell command -v npm),$(CLIENTS))

# Go turns cgo off when it finds no C compiler, and the race detector needs cgo.
RACE ?= $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)
# Instrumenting SQLite's machine-translated C would take most of the tests' time. Its driver stays instrumented.
RACE_FLAGS := $(if $(RACE),$(RACE) -gcflags=modernc.org/sqlite/lib=-race=false)
RAPID_SEED ?= 1
FUZZ_TIME ?= 10s
# Tests that start the real program share one build of it.
TEST_BINARY := $(CURDIR)/bin/test/rouse

.PHONY: fuzz build run test lint generate bench

build:
	CGO_ENABLED=0 go build -o bin/rouse ./cmd/rouse

# Flags go in ARGS: make run ARGS="--listen 127.0.0.1:9000"
run: build
	bin/rouse serve $(ARGS)

# Tests run programs whose sources Go's result cache does not track, hence -count=1. Vetting is left to lint.
test: $(CLIENTS_IF_NPM)
	go build -o "$(TEST_BINARY)" ./cmd/rouse
	ROUSE_TEST_BINARY="$(TEST_BINARY)" RAPID_SEED=$(RAPID_SEED) go test $(RACE_FLAGS) -count=1 -vet=off -timeout 20m ./...

lint: $(LINT) $(CLIENTS)
	go vet ./...
	$(LINT) run ./...
	npm --prefix test/clients run lint

# Each generator reads what the one before it wrote.
generate:
	cd domain && go run ./enumgen
	go run ./ent/entgen
	go run github.com/99designs/gqlgen generate
	go generate ./cli/...

# One package at a time, so that benchmarks do not compete for the processor.
bench:
	go test -p 1 -vet=off -run '^$$' -bench . -benchmem -timeout 1h ./...

# Go fuzzes one target at a time. A failing input is saved under the package's testdata, where it becomes a test.
fuzz:
	git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=': ' read -r file _ target; do \
		go test -vet=off -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZ_TIME) "./$$(dirname "$$file")" || exit 1; \
	done

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

$(CLIENTS): test/clients/package.json test/clients/package-lock.json
	npm --prefix test/clients ci
