name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version: 1.26.x
          check-latest: true
      - run: make dist
      - name: Run the catalogue from the archive
        run: |
          tar -C "$RUNNER_TEMP" -xzf dist/tmuxsim_linux_amd64.tar.gz
          cd "$RUNNER_TEMP"
          test "$(./tmuxsim --version)" = "tmuxsim $GITHUB_REF_NAME"
          ./tmuxsim run
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$PRERELEASE" dist/*.tar.gz dist/checksums.txt
        env:
          GH_TOKEN: ${{ github.token }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
