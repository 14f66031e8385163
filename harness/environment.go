package harness

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// enter is needed because exec.Command looks in this process's PATH, and not in the command's own.
func enter(t testing.TB, env []string) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); sandbox.Dropped(name) {
			t.Setenv(name, "") // so that it is put back
			_ = os.Unsetenv(name)
		}
	}
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); name != "" && os.Getenv(name) != value {
			t.Setenv(name, value)
		}
	}
}

// barricade returns an environment for a test on Memory, whose tmux and engines no real process can reach.
// Without it such a process would find the user's own. One that tries fails the test.
func barricade(t testing.TB) []string {
	t.Helper()
	dir := t.TempDir()
	tried := filepath.Join(dir, "tried")
	script := `#!/bin/sh
echo "tmuxsim: ${0##*/} was run as a program, which needs the Fake or the Real backend and not Memory" |
	tee -a ` + host.Quote(tried) + ` >&2
exit 70
`
	if err := sandbox.WriteStandIns(dir, script, append(fakeengines.Names(), "tmux")); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if said, err := os.ReadFile(tried); err == nil {
			t.Error(strings.TrimSpace(string(said)))
		}
	})
	return []string{"PATH=" + dir + string(filepath.ListSeparator) + os.Getenv("PATH"), "TMUX_TMPDIR=" + dir}
}
