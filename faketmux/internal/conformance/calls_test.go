package conformance

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/playback"
	"github.com/tmuxsim/tmuxsim/internal/testenv"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// setUp starts every list of calls: a session s with a window w, in a server that outlives it.
// Its shell is cat, which prints nothing.
var (
	setUp = strings.Fields(
		"-f /dev/null new -dP -F #{pid} -s s -n w ; set -g automatic-rename off ; set -s exit-empty off")
	callEnv = []string{"SHELL=/bin/cat", "HOME=/", "PATH=/usr/bin:/bin", "LANG=C.UTF-8"}
)

// state prints all that the structure of a server comes to. The word STATE stands for it in a call.
var state = []string{
	"lsp", "-a", "-F", "#D #{session_id}=#S:#I.#P #{window_id}=#W#F #{window_width}x#{window_height} " +
		"#{pane_left},#{pane_top} #{pane_width}x#{pane_height} #{?pane_active,A,}#{?pane_last,L,}" +
		"#{?pane_marked,M,}#{?pane_input_off,O,}" +
		"#{?pane_dead,D,}#{pane_in_mode} #{?pane_active,#{window_layout} #{session_stack} #{session_group},}",
}

// words splits a line at spaces. 'Single quotes' keep everything, and "double quotes" are Go's.
var words = regexp.MustCompile(`'[^']*'|"(\\.|[^"\\])*"|\S+`)

func parseCalls(t testing.TB, text string) (calls [][]string) {
	for line := range strings.Lines(text) {
		call := words.FindAllString(line, -1)
		for i, word := range call {
			switch word[0] {
			case '\'':
				call[i] = word[1 : len(word)-1]
			case '"':
				var err error
				call[i], err = strconv.Unquote(word)
				require.NoError(t, err, line)
			}
		}
		if len(call) > 0 && line[0] != '#' {
			calls = append(calls, call)
		}
	}
	return calls
}

func formatCall(call []string) string {
	quoted := make([]string, len(call))
	for i, word := range call {
		quoted[i] = word
		if word == "" || strings.ContainsAny(word, ` '"`) || visible(word) != word {
			quoted[i] = strconv.Quote(word)
		}
	}
	return strings.Join(quoted, " ")
}

// transcribe makes calls until they end, or the server does.
func transcribe(calls [][]string, run func(args []string) hosted.Reply) string {
	var b strings.Builder
	for _, call := range calls {
		var args []string
		for _, word := range call {
			if word == "STATE" {
				args = append(args, state...)
			} else {
				args = append(args, word)
			}
		}
		r := run(args)
		fmt.Fprintf(&b, "$ %s\n%s%s",
			formatCall(call), tagged("out: ", mask(string(r.Stdout))), tagged("err: ", string(r.Stderr)))
		if r.Status != 0 {
			fmt.Fprintln(&b, "exit", r.Status)
		}
		if r.Status < 0 || bytes.Contains(r.Stderr, []byte("server exited unexpectedly")) {
			break
		}
	}
	return b.String()
}

// hung is the reply to a call that never ends.
var hung = hosted.Reply{Stderr: []byte(timedOut), Status: -1}

func callFake(t testing.TB, version string, calls [][]string) string {
	release, err := lang.ParseVersion(version)
	require.NoError(t, err)
	memory := hosted.NewMemory(hosted.MemoryConfig{Version: release, Machine: &playback.Machine{}})
	run := func(args []string) hosted.Reply {
		reply := hung
		memory.Call(hosted.Call{Args: args, Env: callEnv, Dir: "/"}, func(r hosted.Reply) { reply = r })
		return reply
	}
	run(setUp)
	return transcribe(calls, run)
}

func callReal(t testing.TB, version string, calls [][]string) string {
	program := testenv.Tmux(t, version)
	dir, err := os.MkdirTemp("/tmp", "tc")
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	run := func(args []string) hosted.Reply {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		var stdout, stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, program, append([]string{"-S", dir + "/s"}, args...)...)
		cmd.Dir = "/"
		cmd.Env = callEnv
		cmd.Stdout = &stdout
		cmd.Stderr = &stderr
		cmd.WaitDelay = time.Second
		_ = cmd.Run()
		if ctx.Err() != nil { // the status is part of the answer
			return hung
		}
		return hosted.Reply{Stdout: stdout.Bytes(), Stderr: stderr.Bytes(), Status: cmd.ProcessState.ExitCode()}
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(run(setUp).Stdout)))
	require.NoError(t, err)
	require.Greater(t, pid, 1)
	transcript := transcribe(calls, run)
	if !strings.Contains(transcript, "server exited unexpectedly") {
		require.NoError(t, syscall.Kill(pid, syscall.SIGKILL)) // it may be spinning
	}
	return transcript
}
