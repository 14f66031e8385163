package conformance

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

const (
	versionVariable = "FAKETMUX_TEST_VERSION"
	timedOut        = "TIMED OUT"
)

// A workspace is a private home, socket folder and PATH, in which tmux is one program.
type workspace struct {
	dir  string
	tmux string
	env  []string
}

func newWorkspace(t testing.TB, program, version string) workspace {
	dir, err := os.MkdirTemp("/tmp", "tc")
	require.NoError(t, err)
	dir, err = filepath.EvalSymlinks(dir)
	require.NoError(t, err)
	for _, sub := range []string{"bin", "cwd", "home", "sock"} {
		require.NoError(t, os.Mkdir(filepath.Join(dir, sub), 0o700))
	}
	w := workspace{dir, dir + "/bin/tmux", []string{
		"PATH=" + dir + "/bin:/usr/bin:/bin", "HOME=" + dir + "/home", "TMUX_TMPDIR=" + dir + "/sock",
		"SHELL=/bin/sh", "LANG=C.UTF-8", versionVariable + "=" + version, "PATIENCE=" + strconv.Itoa(*patience),
	}}
	require.NoError(t, os.Symlink(program, w.tmux))
	t.Cleanup(func() {
		_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type() == fs.ModeSocket {
				_ = w.command(context.Background(), w.tmux, "-S", path, "kill-server").Run() // it may have ended already
			}
			return nil
		})
		os.RemoveAll(dir)
	})
	return w
}

func (w workspace) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = w.dir + "/cwd"
	cmd.Env = w.env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// runShell runs a shell case, and returns its transcript.
func runShell(t *testing.T, script, program, version string) string {
	if strings.Contains(script, "ps ") || strings.Contains(script, "exited ") {
		testenv.Program(t, "ps")
	}
	lib, err := filepath.Abs("testdata/lib.sh")
	require.NoError(t, err)
	w := newWorkspace(t, program, version)
	require.NoError(t, os.WriteFile(w.dir+"/case", []byte(script), 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := w.command(ctx, "/bin/sh", "-c", `umask 022; . "$1"; exec >>../out 2>>../err; . ../case`, "sh", lib)
	require.NoError(t, cmd.Start())
	_ = cmd.Wait()                                      // a case's status means nothing
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // what it left in the background, if anything
	require.NoError(t, ctx.Err())
	read := func(name string) []string {
		data, err := os.ReadFile(w.dir + "/" + name)
		require.NoError(t, err)
		return strings.Split(mask(strings.ReplaceAll(string(data), w.dir, "<TMP>")), "@@T@@")
	}

	// lib.sh's t marks both streams before a command's words, after them, and after it has run.
	var b strings.Builder
	outs, errs := read("out"), read("err")
	for i, out := range outs {
		stderr := append(errs, make([]string, len(outs))...)[i]
		switch i % 3 {
		case 1:
			b.WriteString("$ " + visible(out) + "\n")
		case 2:
			b.WriteString(tagged("out: ", out) + tagged("err: ", stderr))
		default:
			if i > 0 {
				var status string
				status, out, _ = strings.Cut(out, "\n")
				b.WriteString("exit " + status + "\n")
			}
			b.WriteString(tagged("stray out: ", out) + tagged("stray err: ", stderr))
		}
	}
	return b.String()
}

func mask(text string) string {
	text = regexp.MustCompile(`tmux-`+strconv.Itoa(os.Getuid())+`\b`).ReplaceAllString(text, "tmux-<UID>")
	text = regexp.MustCompile(`\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d \d{4}`).ReplaceAllString(text, "<DATE>")
	return regexp.MustCompile(`%(begin|end|error) \d+ \d+`).ReplaceAllString(text, "%$1 <TIME> <SEQ>")
}

// visible quotes a line that has anything in it that an editor would hide or mend.
func visible(line string) string {
	if quoted := strconv.Quote(line); strings.HasSuffix(line, " ") || strings.HasPrefix(line, `"`) ||
		len(quoted) > len(line)+2+strings.Count(line, `"`)+strings.Count(line, `\`) {
		return quoted
	}
	return line
}

func tagged(tag, text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		if !ended {
			line += "<NOEOL>"
		}
		b.WriteString(strings.TrimSuffix(tag+visible(line), " ") + "\n")
	}
	return b.String()
}
