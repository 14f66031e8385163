# Every night: a million new seeds over eight jobs, and the checks that are too long for each push.
name: nightly

on:
  schedule:
    - cron: "43 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  explore:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x
          check-latest: true
      - run: go run ./cmd/tmuxsim explore --seed "${GITHUB_RUN_NUMBER}000000" --runs 1000000 --shard ${{ matrix.shard }}/8 --out failures
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: failures-${{ matrix.shard }}
          path: failures

  long:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        target: [flaws, teeth, soak, repeat]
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
      - run: PATH=$HOME/.local/bin:$PATH make tools ${{ matrix.target }}
