# Finds out when an engine's newest release no longer behaves as its fake does.
name: probe

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  probe:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        engine: [claude, codex, copilot, gemini, kimi, openclaw, opencode, pi, qwen]
    env:
      ENGINE: ${{ matrix.engine }}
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
      - name: Install tmux, and allow the private network
        run: |
          sudo apt-get update
          sudo apt-get install -y tmux
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the newest release
        run: |
          CGO_ENABLED=0 go build -o tmuxsim ./cmd/tmuxsim
          package=$(./tmuxsim engine list --json | jq -r '.engines[] | select(.name == env.ENGINE) | .package')
          npm install --global "$package@latest"
          npm list --global "$package"
      - name: Compare it with its fake
        continue-on-error: ${{ matrix.engine == 'openclaw' }} # docs/engines.md lists how its fake differs
        run: ./tmuxsim engine probe "$ENGINE@latest"
      - name: Run the catalogue on it
        if: ${{ !cancelled() }}
        run: ./tmuxsim run --backend live
      - name: Sweep its releases and settings
        if: ${{ !cancelled() && contains(fromJSON('["claude", "codex", "gemini", "opencode"]'), matrix.engine) }}
        run: |
          mapfile -t releases < <(grep "^$ENGINE@" .ci/sweep/releases.txt)
          TMUXSIM=$PWD/tmuxsim .ci/sweep/run "${releases[@]}" "$ENGINE@latest"
