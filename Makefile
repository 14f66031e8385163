# Only `make tools` installs anything. Without the tools, the tests that need them skip.
export TMUXSIM_TOOLS ?= $(CURDIR)/.tools
export PATH := $(TMUXSIM_TOOLS)/lint/bin:$(PATH)
# The linter's cache holds full paths. Shared between checkouts, it looks for nolint comments in another one's files.
export GOLANGCI_LINT_CACHE := $(TMUXSIM_TOOLS)/lint-cache$(CURDIR)

TMUX_VERSIONS := 3.2a 3.3 3.4 3.5a 3.6a
LINTERS := golangci-lint=2.12.2 actionlint shellcheck pip pytest pytest-xdist ruff mypy
CONFORMANCE := ./faketmux/internal/conformance
NODE := $(CURDIR)/harness/node
FUZZ_TIME ?= 10m

.PHONY: test race lint cross tools generate record fuzz differential matrix teeth flaws sweep soak repeat bench picture dist

test:
	go test ./...

race:
	go test -race -short ./...

lint:
	test -z "$$(gofmt -l $$(git ls-files '*.go') | tee -a /dev/stderr)"
	go vet ./...
	go mod tidy -diff
	golangci-lint run --allow-parallel-runners
	actionlint
	shellcheck .ci/run .ci/sweep/run examples/drivers/*.sh testdata/programs/*.sh
	ruff check --no-cache harness/python examples/python
	ruff format --no-cache --check harness/python examples/python
	cd harness/python && mypy --cache-dir /dev/null
	cd examples/python && MYPYPATH=../../harness/python mypy --cache-dir /dev/null .
	npm --prefix internal/web run --silent lint
	npm --prefix harness/node run --silent lint
	npm --prefix harness/node run --silent types && git diff --exit-code harness/node/types
	cd examples/node && $(NODE)/node_modules/.bin/eslint -c $(NODE)/eslint.config.mjs .

cross:
	GOOS=darwin go vet ./...
	GOOS=windows go build ./runtime/...

# Real tmux, the linters and pytest come from conda-forge, so this needs micromamba.
tools: $(TMUX_VERSIONS:%=$(TMUXSIM_TOOLS)/tmux-%/bin/tmux) $(TMUXSIM_TOOLS)/lint/bin/golangci-lint
	npm ci --silent --no-audit --no-fund --prefix internal/web
	npm ci --silent --no-audit --no-fund --prefix harness/node

$(TMUXSIM_TOOLS)/tmux-%/bin/tmux:
	micromamba create -q -y -p $(TMUXSIM_TOOLS)/tmux-$* -c conda-forge 'tmux==$*'

$(TMUXSIM_TOOLS)/lint/bin/golangci-lint:
	micromamba create -q -y -p $(TMUXSIM_TOOLS)/lint -c conda-forge $(LINTERS)

# Rewrites the pages, schemas and API record that are made from the code.
generate:
	TMUXSIM_UPDATE=1 go test ./... -count=1 -run 'Current|Schema|Reference'
	npm --prefix harness/node run --silent types

# Records real tmux's answers again.
record:
	go test $(CONFORMANCE) -count=1 -timeout 0 -run TestCases -record
	go test ./internal/tmux/screen -count=1 -run Recorded -record

# The native fuzz targets, for FUZZ_TIME each.
fuzz:
	git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=: read -r file name; do \
		go test "./$$(dirname "$$file")" -run '^$$' -fuzz "^$${name#func }$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 1x || exit; done

# The long runs of the fuzzers that compare the fake with real tmux.
differential:
	go test $(CONFORMANCE) -count=1 -timeout 0 -run RandomCalls -sequences 10000
	go test ./internal/tmux/screen -count=1 -timeout 0 -run RandomStreams -streams 10000
	go test ./internal/tool/explore -count=1 -timeout 0 -run Calm -calm 200

# Every scenario on every real tmux, plain and under a user's configuration.
matrix:
	TMUXSIM_MATRIX=1 go test ./scenarios -count=1 -timeout 0 -run RealTmux -v

# Plants each known bug in the runtime, and sees the catalogue and the explorer catch it.
teeth:
	TMUXSIM_PLANT=all go test ./cmd/tmuxsim -count=1 -timeout 0 -run Planted -v

# Explores a program with each flaw, and then 1,000 trials each of our runtime and of the examples, which have none.
flaws:
	TMUXSIM_FLAWS=all go test ./cmd/tmuxsim ./examples -count=1 -timeout 0 -run Explor -v

# Installs real releases of the engines, and runs a few turns on each.
sweep:
	.ci/sweep/run

soak:
	TMUXSIM_SOAK=2000 go test ./cmd/tmuxsim -count=1 -timeout 0 -run Soak

# Looks for flaky tests.
repeat:
	go test ./... -count=10 -timeout 0

bench:
	CGO_ENABLED=0 go build -o dist/bench/static ./cmd/tmuxsim
	go build -o dist/bench/plain ./cmd/tmuxsim
	TMUXSIM_BINARY=$(CURDIR)/dist/bench/static go test ./cmd/tmuxsim -run '^$$' -bench . -benchtime 1x -timeout 0
	@echo 'As a plain go install builds it:'
	TMUXSIM_BINARY=$(CURDIR)/dist/bench/plain go test ./cmd/tmuxsim -run '^$$' -bench OneCall -benchtime 1x
	go test ./examples -run '^$$' -bench . -benchtime 1x
	GOGC=800 go test ./internal/tool/explore -run '^$$' -bench . -benchtime 2000x -cpu 1
	go test ./internal/tmux/screen ./runtime/console -run '^$$' -bench .
	go test ./internal/web -run '^$$' -bench . -benchtime 5x

picture:
	POINT=handoff PICTURE=$(CURDIR)/docs/report.png go test ./internal/web -count=1 -run Chromium

# The archives, wheels and npm tarballs. Go takes the version from the commit's tag.
dist:
	rm -rf dist
	go run ./internal/tool/dist
