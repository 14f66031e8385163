package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this test binary on PATH as tmuxsim.
func TestMain(m *testing.M) {
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"tmuxsim": main})
}

func TestScripts(t *testing.T) {
	realTmux := filepath.Join(os.Getenv("TMUXSIM_TOOLS"), "tmux-3.6a", "bin", "tmux")
	// CI has these, so there a missing one must fail and not skip.
	required := os.Getenv("TMUXSIM_REQUIRE_TOOLS") != ""
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/scripts",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REAL_TMUX", realTmux)
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "real-tmux":
				return required || exec.Command(realTmux, "-V").Run() == nil, nil
			case "namespaces":
				return exec.Command("unshare", "--map-root-user", "--pid", "--fork", "--mount-proc", "true").Run() == nil, nil
			}
			return false, errors.New("unknown condition")
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is `exec` that wants one particular status: exits STATUS PROGRAM ARG...
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
