package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// Every call has a deadline of its own, and one that is begun gets a fair chance.
const (
	shortestCall = 2 * time.Second
	longestCall  = 5 * time.Second
)

// The pane options that the runtime sets.
const (
	idOption     = "@tmuxsim-id"     // the agent that owns the pane
	changeOption = "@tmuxsim-change" // the last change made, for when its reply is lost
	noticeOption = "@tmuxsim-notice"
)

// A command is one tmux command. Prompts, arguments and variables are never
// among its words: they travel by standard input or in the launch file.
type command []string

// A tmuxError is a call that did not give the answer that was wanted.
type tmuxError struct {
	stderr string
	status int
	cause  error // if the call did not end by itself
}

func (e *tmuxError) Unwrap() error { return e.cause }

func (e *tmuxError) Error() string {
	switch {
	case errors.Is(e.cause, host.ErrNoTmux):
		return e.cause.Error()
	case e.cause != nil:
		return "tmux did not answer: " + e.cause.Error()
	case e.stderr != "":
		return "tmux: " + e.stderr
	case e.status != 0:
		return fmt.Sprintf("tmux exited with status %d and no message", e.status)
	}
	return "tmux gave an empty or garbled reply"
}

var errGarbled = &tmuxError{}

// inFlight reports whether a call was abandoned, so that the server may still act on it.
func inFlight(err error) bool {
	return errors.Is(err, host.ErrTimeout) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// says reports whether tmux's message holds one of the phrases.
func says(err error, phrases ...string) bool {
	var e *tmuxError
	return errors.As(err, &e) && slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(e.stderr, p) })
}

const (
	serverExiting = "server exited"
	serverEmpty   = "no current target"
)

// noServer knows the ways in which tmux says that nothing listens on the socket.
func noServer(err error) bool {
	return says(err, "no server running on", serverExiting, "lost server") ||
		says(err, "error connecting to") && says(err, "(No such file or directory)")
}

// tmux runs commands as one call, which the server carries out in order and stops at the first error.
func (o *op) tmux(stdin []byte, commands ...command) (string, error) {
	// Without -u, a caller with no locale gets _ for every tab and accent.
	args := append(make([]string, 0, 12), "-u", "-S", o.socket)
	if o.config.Private {
		args = append(args, "-f", "/dev/null")
	}
	for i, c := range commands {
		if i > 0 {
			args = append(args, ";")
		}
		args = append(args, c...)
	}
	return o.call(args, stdin)
}

// script runs lines from standard input, where there is no limit on size and one line's error spoils no other.
func (o *op) script(lines []command) (string, error) {
	if len(lines) == 1 {
		return o.tmux(nil, lines...)
	}
	var script []byte
	for _, line := range lines {
		script = append(append(script, quoted(line)...), '\n')
	}
	return o.tmux(script, command{"source-file", "-"})
}

func (o *op) call(args []string, stdin []byte) (string, error) {
	reply, err := o.host.Tmux(o.ctx, host.Call{
		Program: cmp.Or(o.config.Tmux, "tmux"),
		Args:    args,
		Env:     o.clientEnv,
		Stdin:   stdin,
		Timeout: min(max(o.remaining(), shortestCall), longestCall),
	})
	if err != nil || reply.Status != 0 || reply.Stdout == "" && reply.Stderr != "" {
		return reply.Stdout, &tmuxError{strings.TrimSpace(reply.Stderr), reply.Status, err}
	}
	return reply.Stdout, nil
}

// quoted writes commands in tmux's own language, whose quotes keep only escapes exactly.
func quoted(commands ...command) string {
	var b strings.Builder
	b.Grow(64 * len(commands))
	for i, c := range commands {
		if i > 0 {
			b.WriteString(" ; ")
		}
		b.WriteString(c[0])
		for _, word := range c[1:] {
			b.WriteString(` "`)
			for _, char := range []byte(word) {
				if char < ' ' || char >= '~' || char == '"' || char == '\\' || char == '$' {
					b.Write([]byte{'\\', '0' + char>>6, '0' + char>>3&7, '0' + char&7})
				} else {
					b.WriteByte(char)
				}
			}
			b.WriteByte('"')
		}
	}
	return b.String()
}

// owns is a condition that holds only for the agent's own pane. Ids alone are
// reused after a restart, and a missing target falls back on some other pane.
func owns(rec *entry) string {
	return "#{==:#{pane_id} #{" + idOption + "}," + rec.Pane + " " + rec.ID + "}"
}

// guarded has the server check a condition and run body in one step. It prints
// the op's mark and done, or the mark and refused.
func (o *op) guarded(pane, condition string, body []command, otherwise ...command) command {
	return command{"if-shell", "-F", "-t", pane, condition,
		quoted(append(slices.Clip(body), o.say("done"))...), quoted(append(otherwise, o.say("refused"))...)}
}

// say prints a line that only this op can have asked for.
func (o *op) say(word string) command { return command{"display-message", "-p", o.mark + " " + word} }

var errRefused = errors.New("the pane is no longer the agent's, or takes no input")

// verdict reads the end of a guarded call's reply, and returns what came before.
func (o *op) verdict(out string, err error) (string, error) {
	if before, done := strings.CutSuffix(out, o.mark+" done\n"); done && err == nil {
		return before, nil
	}
	if err == nil && strings.HasSuffix(out, o.mark+" refused\n") {
		return "", errRefused
	}
	return "", cmp.Or(err, error(errGarbled))
}

// onPane runs commands that are harmless to repeat, if the pane is still the agent's.
func (o *op) onPane(body ...command) (string, error) {
	out, err := o.verdict(o.tmux(nil, o.guarded(o.rec.Pane, owns(o.rec), body)))
	if err == nil {
		return out, nil
	}
	if l, blind := o.look(); blind == nil && l.gone {
		return "", o.stoppedBy(l)
	}
	return "", o.unknownBy(ErrTmux, err)
}

// TmuxVersion checks that tmux can be run and is new enough. A good answer is cached.
func (r *Runtime) TmuxVersion(ctx context.Context) (string, error) {
	return r.begin(ctx, "check tmux", "").tmuxVersion()
}

func (o *op) tmuxVersion() (string, error) {
	o.mutex.Lock()
	version := o.version
	o.mutex.Unlock()
	if version != "" {
		return version, nil
	}
	out, err := o.call([]string{"-V"}, nil)
	version, ok := strings.CutPrefix(strings.TrimSpace(out), "tmux ")
	if err != nil || !ok {
		return "", o.failedBy(ErrTmux, cmp.Or(err, error(errGarbled)))
	}
	var major, minor int
	if n, _ := fmt.Sscanf(version, "%d.%d", &major, &minor); n == 2 && major*100+minor < 302 {
		return "", o.failed(ErrNoTmux, "tmux %s is too old: 3.2 or later is needed", version)
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.version = version
	return version, nil
}
