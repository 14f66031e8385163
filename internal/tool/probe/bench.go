// Package probe watches real programs in tmux: to record their screens, and to compare them with their fakes.
package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/runtime"
)

const (
	pollTime = 40 * time.Millisecond
	// startTime is how long a real engine may take to draw, on a loaded machine.
	startTime = 90 * time.Second
)

// A bench is a sandbox with a tmux server and, at any time, at most one program in it.
// After an error it does nothing more, so a list of steps needs only one check at its end.
type bench struct {
	ctx     context.Context
	dir     *sandbox.Dir
	release func()
	runtime *runtime.Runtime
	agent   *runtime.Agent
	spec    runtime.Spec // that the agent was started with
	pane    string
	env     []string // the sandbox's, which marks the server as one of its processes
	err     error
}

// newBench uses the given tmux, or else the fake one.
func newBench(ctx context.Context, tmux string) (*bench, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	b := &bench{ctx: ctx}
	b.dir, err = sandbox.Create("", self, sandbox.Config{Tmux: tmux, Full: true}, fakeengines.Names())
	if err != nil {
		return nil, err
	}
	b.release, err = b.dir.Guard(false)
	if err != nil {
		return nil, errors.Join(err, b.dir.Remove())
	}
	b.runtime, err = runtime.New(runtime.Config{
		Tmux:     b.dir.BareTmux(),
		Socket:   b.dir.Sockets + "/probe",
		StateDir: b.dir.Path("state"),
		Timeout:  startTime,
	})
	if err != nil {
		return nil, errors.Join(err, b.close())
	}
	b.env, b.err = b.dir.Environ()
	b.tmux("", "-f", "/dev/null", "start-server", ";", "set-option", "-s", "exit-empty", "off")
	return b, nil
}

func (b *bench) close() error {
	defer b.release()
	return errors.Join(b.err, b.dir.Remove())
}

// sandboxed makes a spec run with the sandbox's home and programs, in a new git repository.
func (b *bench) sandboxed(spec runtime.Spec) runtime.Spec {
	spec.Env = map[string]string{}
	for _, entry := range b.dir.Settings(os.Environ()) {
		name, value, _ := strings.Cut(entry, "=")
		spec.Env[name] = value
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); sandbox.Dropped(name) && !strings.HasPrefix(name, "TMUX") {
			spec.Unset = append(spec.Unset, name)
		}
	}
	parent, err := os.MkdirTemp(b.dir.Root, "w")
	spec.Dir = parent + "/work/demo"
	if out, gitErr := exec.Command("git", "init", "-q", spec.Dir).CombinedOutput(); gitErr != nil {
		err = errors.Join(err, fmt.Errorf("git init: %w %s", gitErr, out))
	}
	b.fail(err)
	return spec
}

func (b *bench) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// start replaces the running program, if there is one.
func (b *bench) start(spec runtime.Spec) {
	if b.agent != nil && b.err == nil {
		b.fail(b.agent.Close(b.ctx))
	}
	if b.err == nil {
		b.agent, b.err = b.runtime.Spawn(b.ctx, "probe", spec)
	}
	b.spec = spec
	b.pane = b.status().Pane
}

func (b *bench) status() runtime.Status {
	if b.err != nil {
		return runtime.Status{}
	}
	status, err := b.agent.Status(b.ctx)
	if !errors.Is(err, runtime.ErrUnknown) { // a screen that cannot be read is a finding
		b.fail(err)
	}
	return status
}

func (b *bench) tmux(stdin string, args ...string) string {
	if b.err != nil {
		return ""
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(b.ctx, b.dir.BareTmux(), append([]string{"-u", "-S", b.runtime.Socket()}, args...)...)
	cmd.Env = b.env
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		b.fail(fmt.Errorf("tmux %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String())))
	}
	return string(out)
}

func (b *bench) keys(keys ...string) {
	b.tmux("", append([]string{"send-keys", "-t", b.pane, "--"}, keys...)...)
}

// The flags of paste-buffer for each way of sending text.
const (
	typed     = "-dr"
	unframed  = "-d" // LF becomes CR
	bracketed = "-drp"
)

// send puts text in the pane, and then in the same call presses keys.
func (b *bench) send(how, text string, keys ...string) {
	if b.status().State == runtime.Exited {
		return // a paste into a dead pane crashes old versions of tmux
	}
	args := []string{"load-buffer", "-", ";", "paste-buffer", how, "-t", b.pane}
	if len(keys) > 0 {
		args = append(append(args, ";", "send-keys", "-t", b.pane), keys...)
	}
	b.tmux(text, args...)
}

func (b *bench) pause(d time.Duration) {
	if b.err != nil {
		return
	}
	select {
	case <-time.After(d):
	case <-b.ctx.Done():
		b.fail(b.ctx.Err())
	}
}

// steady waits until look has given one acceptable answer for the quiet time, or else
// until the limit, and returns the last answer.
func (b *bench) steady(quiet, limit time.Duration, look func() (answer string, acceptable bool)) string {
	var last string
	began := time.Now()
	for since := began; b.err == nil; b.pause(pollTime) {
		answer, acceptable := look()
		if answer != last {
			last = answer
			since = time.Now()
		}
		if acceptable && time.Since(since) >= quiet || time.Since(began) >= limit {
			break
		}
	}
	return last
}
