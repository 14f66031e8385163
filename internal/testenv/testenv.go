// Package testenv finds the programs that some tests need. A missing one skips
// the test, or fails it when TMUXSIM_REQUIRE_TOOLS is set, as it is in CI.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" is not installed")
	}
	return path
}

// unpackaged are the versions of tmux that `make tools` cannot install. Their recorded answers stand in for them.
var unpackaged = []string{"3.3a", "3.7c"}

// Tmux returns the path of one version of real tmux.
func Tmux(t testing.TB, version string) string {
	t.Helper()
	folder := "tmux-" + version
	_, err := os.Stat(filepath.Join(os.Getenv("TMUXSIM_TOOLS"), folder))
	if err != nil && slices.Contains(unpackaged, version) {
		t.Skipf("there is no package of tmux %s; to use one, install it as $TMUXSIM_TOOLS/%s/bin/tmux", version, folder)
	}
	return Tool(t, folder, "bin", "tmux")
}

// Tool returns a path under the folder that TMUXSIM_TOOLS names.
func Tool(t testing.TB, elem ...string) string {
	t.Helper()
	root := os.Getenv("TMUXSIM_TOOLS")
	path := filepath.Join(root, filepath.Join(elem...))
	if _, err := os.Stat(path); root == "" || err != nil {
		Missing(t, elem[0]+" is not installed under $TMUXSIM_TOOLS (see `make tools`)")
	}
	return path
}

// Missing ends a test that lacks something that CI installs.
func Missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("TMUXSIM_REQUIRE_TOOLS") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}
