# Only `make tools` installs anything. Without the tools, the tests that need them skip.
export TMUXSIM_TOOLS ?= $(CURDIR)/.tools
export PATH := $(TMUXSIM_TOOLS)/lint/bin:$(PATH)

TMUX_VERSIONS := 3.2a 3.3 3.4 3.5a 3.6a
LINTERS := golangci-lint=2.12.2 actionlint shellcheck pytest ruff mypy
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
CONFORMANCE := ./faketmux/internal/conformance
NODE_MODULES := $(CURDIR)/internal/web/node_modules
FUZZ_TIME ?= 10m

.PHONY: test race lint tools generate record fuzz differential matrix teeth soak bench picture dist

test:
	go test ./...

race:
	go test -race -short ./...

lint:
	test -z "$$(gofmt -l $$(git ls-files '*.go') | tee /dev/stderr)"
	go vet ./...
	GOOS=darwin go vet ./...
	GOOS=windows go build ./runtime/...
	go mod tidy -diff
	golangci-lint run --allow-parallel-runners
	actionlint
	shellcheck .ci/run examples/drivers/*.sh
	cd examples/python && ruff check --no-cache . && ruff format --no-cache --check . && mypy --cache-dir /dev/null .
	npm --prefix internal/web run --silent lint
	cd examples/node && $(NODE_MODULES)/.bin/tsc --typeRoots $(NODE_MODULES)/@types && $(NODE_MODULES)/.bin/eslint -c $(NODE_MODULES)/../eslint.config.js .

# Real tmux, the linters and pytest come from conda-forge, so this needs micromamba.
tools: $(TMUX_VERSIONS:%=$(TMUXSIM_TOOLS)/tmux-%/bin/tmux) $(TMUXSIM_TOOLS)/lint/bin/golangci-lint
	npm ci --silent --no-audit --no-fund --prefix internal/web

$(TMUXSIM_TOOLS)/tmux-%/bin/tmux:
	micromamba create -q -y -p $(TMUXSIM_TOOLS)/tmux-$* -c conda-forge 'tmux==$*'

$(TMUXSIM_TOOLS)/lint/bin/golangci-lint:
	micromamba create -q -y -p $(TMUXSIM_TOOLS)/lint -c conda-forge $(LINTERS)

# Rewrites the pages, schemas and API record that are made from the code.
generate:
	TMUXSIM_UPDATE=1 go test ./... -count=1 -run 'Current|Schema|Reference'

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

soak:
	TMUXSIM_SOAK=2000 go test ./cmd/tmuxsim -count=1 -timeout 0 -run Soak

bench:
	CGO_ENABLED=0 go build -o dist/bench/static ./cmd/tmuxsim
	go build -o dist/bench/plain ./cmd/tmuxsim
	TMUXSIM_BINARY=$(CURDIR)/dist/bench/static go test ./cmd/tmuxsim -run '^$$' -bench . -benchtime 1x -timeout 0
	@echo 'As a plain go install builds it:'
	TMUXSIM_BINARY=$(CURDIR)/dist/bench/plain go test ./cmd/tmuxsim -run '^$$' -bench OneCall -benchtime 1x
	GOGC=800 go test ./internal/tool/explore -run '^$$' -bench . -benchtime 2000x -cpu 1
	go test ./internal/tmux/screen ./runtime/console -run '^$$' -bench .

picture:
	go test ./internal/web -count=1 -run /report -picture $(CURDIR)/docs/report.png

# Go takes the version from the commit's tag. NOTICES has the licences of what is linked in.
dist:
	rm -rf dist && mkdir -p dist/files && cp LICENSE README.md dist/files
	cat "$$(go env GOROOT)/LICENSE" >dist/files/NOTICES
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/tmuxsim | sort -u | while read -r path dir; do \
		printf '\n== %s\n\n' "$$path" && find "$$dir" -maxdepth 1 \( -name 'LICENSE*' -o -name 'NOTICE*' \) -exec cat {} +; done >>dist/files/NOTICES
	for platform in $(PLATFORMS); do \
		CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/} go build -buildvcs=true -trimpath -ldflags=-s -o dist/files ./cmd/tmuxsim && \
		COPYFILE_DISABLE=1 tar -C dist/files -czf dist/tmuxsim_$${platform%/*}_$${platform#*/}.tar.gz tmuxsim LICENSE NOTICES README.md || exit; \
	done
	cd dist && rm -r files && shasum -a 256 *.tar.gz >checksums.txt
