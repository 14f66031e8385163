name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  id-token: write # PyPI and npm trust this workflow

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      PRERELEASE: ${{ contains(github.ref_name, '-') }}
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
      - run: make dist
      - name: Run the catalogue from the archive
        run: |
          tar -C "$RUNNER_TEMP" -xzf dist/tmuxsim_linux_amd64.tar.gz
          cd "$RUNNER_TEMP"
          test "$(./tmuxsim --version)" = "tmuxsim $GITHUB_REF_NAME"
          ./tmuxsim run
      - name: Run the command from the wheel and from the npm package
        run: |
          cd "$RUNNER_TEMP"
          python3 -m venv venv
          venv/bin/pip install --no-index --pre --find-links "$GITHUB_WORKSPACE/dist" tmuxsim
          venv/bin/tmuxsim exec -- tmux -V
          npm install --prefix . "$GITHUB_WORKSPACE"/dist/tmuxsim-{linux-x64-,[0-9]}*.tgz
          node_modules/.bin/tmuxsim exec -- tmux -V
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes --prerelease="$PRERELEASE" dist/*.tar.gz dist/checksums.txt
        env:
          GH_TOKEN: ${{ github.token }}
      - run: mkdir wheels && cp dist/*.whl wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
      - name: Publish to npm, the binaries before the package that needs them
        run: |
          for tarball in ./dist/tmuxsim-{linux,darwin,[0-9]}*.tgz; do
            npm publish --access public --tag "$TAG" "$tarball"
          done
        env:
          TAG: ${{ env.PRERELEASE == 'true' && 'next' || 'latest' }}
