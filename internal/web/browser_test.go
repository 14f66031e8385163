package web_test

import (
	"bufio"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/web/webtest"
)

var picture = flag.String("picture", "", "save a picture of the report to this `file`")

func TestInChromium(t *testing.T) {
	useClaude := webtest.InChromium(t, "claude.js")
	readReport := webtest.InChromium(t, "report.js")
	tmuxsim := filepath.Join(t.TempDir(), "tmuxsim")
	out, err := exec.Command("go", "build", "-o", tmuxsim, "github.com/tmuxsim/tmuxsim/cmd/tmuxsim").CombinedOutput()
	require.NoError(t, err, "%s", out)

	for name, script := range map[string]string{
		"main":  "exec tmuxsim serve -- claude",
		"coder": "tmuxsim agent spawn coder --engine claude >&2 && exec tmuxsim serve",
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			serve := exec.Command(tmuxsim, "exec", "--journal", "journal", "--", "sh", "-c", script)
			serve.Dir, serve.Stderr = dir, t.Output()
			stdout, err := serve.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, serve.Start())
			stop := func() error {
				_ = serve.Process.Signal(syscall.SIGTERM)
				return serve.Wait()
			}
			t.Cleanup(func() { _ = stop() })
			url, err := bufio.NewReader(stdout).ReadString('\n')
			require.NoError(t, err)
			require.Regexp(t, `^http://127\.0\.0\.1:\d+/\?token=\w{26}\n$`, url)

			useClaude(t, strings.TrimSpace(url), name)
			require.NoError(t, stop())
			events, err := (&journal.Reader{Path: filepath.Join(dir, "journal")}).Next()
			require.NoError(t, err)
			var prompts []string
			for _, e := range events {
				if e.Kind == journal.Submitted {
					prompts = append(prompts, e.Text)
				}
			}
			assert.Equal(t, []string{"say héllo 日本"}, prompts)
		})
	}

	t.Run("report", func(t *testing.T) {
		dir := t.TempDir()
		run := exec.Command(tmuxsim, "run", "--backend", "memory", "--report", dir, "bridge-bytes", "enter-swallowed",
			"origin", "failing.txtar")
		run.Dir = "tests"
		out, _ := run.CombinedOutput()
		require.Contains(t, string(out), "passed, 1 failed")
		page := filepath.Join(dir, "index.html")
		readReport(t, page, *picture)
		html, err := os.ReadFile(page)
		require.NoError(t, err)
		assert.NotContains(t, string(html), "not-for-the-report")
	})
}
