name: ci

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x
          check-latest: true
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
          init-shell: none
      - name: Allow private namespaces, for --strict and the live backend
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: PATH=$HOME/.local/bin:$PATH .ci/run

  # Each of these compiles everything again, so they run beside the main job.
  builds:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x
          check-latest: true
      - run: make cross
      # Every shim is slow under the race detector, so `make race` has the rest.
      - run: go test -race -short ./runtime/... ./harness/... ./faketmux ./internal/seam/journal

  macos:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x
          check-latest: true
      - run: go test ./...
      - run: brew install tmux
      - run: go run ./cmd/tmuxsim run --backend real
