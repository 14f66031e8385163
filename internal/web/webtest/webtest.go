// Package webtest runs the scripts in internal/web/tests from Go tests.
package webtest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// A Script runs, and returns its output or fails the test.
type Script func(t testing.TB, args ...string) string

// InNode returns a script that is ready to run, or skips the test.
func InNode(t testing.TB, script string, env ...string) Script {
	t.Helper()
	node := testenv.Program(t, "node")
	out, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/tmuxsim/tmuxsim/internal/web").Output()
	dir := strings.TrimSpace(string(out))
	if _, missing := os.Stat(filepath.Join(dir, "node_modules")); err != nil || missing != nil {
		testenv.Missing(t, "the npm packages are not installed (npm ci --prefix internal/web)")
	}
	return func(t testing.TB, args ...string) string {
		t.Helper()
		var stderr bytes.Buffer
		flags := []string{"--experimental-websocket", "--test-reporter=spec"}
		if points := os.Getenv("POINT"); points != "" {
			flags = append(flags, "--test-name-pattern="+points)
		}
		file := filepath.Join(dir, "tests", script)
		cmd := exec.CommandContext(t.Context(), node, slices.Concat(flags, []string{file}, args)...)
		cmd.Env = append(os.Environ(), env...)
		cmd.Stderr = &stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s%s", script, err, out, &stderr)
		}
		return string(out)
	}
}

// InChromium is InNode for a script that drives a browser.
func InChromium(t testing.TB, script string) Script {
	t.Helper()
	return InNode(t, script, "CHROMIUM="+testenv.Program(t, "chromium"))
}
