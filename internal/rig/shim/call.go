package shim

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// A Call is a fault.Call among real processes.
type Call struct {
	Dir     *sandbox.Dir
	Program string   // behind the shim
	Args    []string // once confined
	Env     []string // for Do; nil is this process's

	stdin  []byte        // if it had to be read to see what the call is
	event  journal.Event // that tells of a call which a fault hit
	noted  bool          // the event is in the journal
	failed error         // of tmuxsim's own
}

func (c *Call) suffer(f *fault.Fault) (int, error) {
	c.event.Fault = f.Spec
	reply := f.Apply(c)
	if !c.noted {
		c.event.Exit = &reply.Status
		c.note()
	}
	_, _ = os.Stdout.Write(reply.Stdout)
	_, _ = os.Stderr.Write(reply.Stderr)
	return reply.Status, c.failed
}

// begin dates the call by the first thing that it does to tmux.
func (c *Call) begin() {
	if c.event.Kind == journal.Tmux && c.event.Began.IsZero() {
		c.event.Began = time.Now().UTC()
	}
}

func (c *Call) note() {
	c.noted = true
	c.failed = errors.Join(c.failed, c.Dir.Note(c.event))
}

// passOn runs the program behind the shim, as if it had been called itself.
func (c *Call) passOn(stdout, stderr io.Writer) (int, error) {
	cmd := exec.Command(c.Program, c.Args...)
	cmd.Args[0] = os.Args[0]
	cmd.SysProcAttr = sandbox.DiesWithParent()
	cmd.Stdin = os.Stdin
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	cmd.WaitDelay = 100 * time.Millisecond
	if len(c.stdin) == maxStdin {
		cmd.Stdin = io.MultiReader(bytes.NewReader(c.stdin), os.Stdin)
	} else if c.stdin != nil {
		cmd.Stdin = bytes.NewReader(c.stdin)
	}
	return sandbox.Supervise(cmd, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGWINCH)
}

// Run implements fault.Call.
func (c *Call) Run() fault.Reply {
	c.begin()
	var stdout, stderr bytes.Buffer
	status, err := c.passOn(&stdout, &stderr)
	c.failed = errors.Join(c.failed, err)
	return fault.Reply{Stdout: stdout.Bytes(), Stderr: stderr.Bytes(), Status: status}
}

// Wait implements fault.Call. A caller that gives up kills this process, so the call is journaled first.
func (c *Call) Wait(d time.Duration) bool {
	c.note()
	time.Sleep(d)
	for d == 0 {
		time.Sleep(time.Hour)
	}
	return true
}

// bare is a call to the same server, past any fault.
func (c *Call) bare(args ...string) *exec.Cmd {
	if global, err := cmdline.Parse(c.Args); err == nil && c.Program == c.Dir.BareTmux() {
		if global.Socket != "" {
			args = append([]string{"-S", global.Socket}, args...)
		} else if global.Label != "" {
			args = append([]string{"-L", global.Label}, args...)
		}
	}
	cmd := exec.Command(c.Dir.BareTmux(), args...)
	cmd.Env = c.Env
	return cmd
}

// Ask implements fault.Locator.
func (c *Call) Ask(args ...string) string {
	out, _ := c.bare(args...).Output() // a failure prints nothing
	return string(out)
}

// Launched implements fault.Locator.
func (c *Call) Launched(pane string) []string { return c.Dir.Launched(pane) }

// Crash implements fault.Call. It kills only a server that the sandbox started.
func (c *Call) Crash() {
	pid, _ := strconv.Atoi(strings.TrimSpace(c.Ask("display-message", "-p", "#{pid}")))
	ours, _ := c.Dir.Started()
	c.begin()
	killed := time.Now()
	for _, p := range ours {
		for p.Pid == pid && (proc.OS{}).Signal(p.ID, syscall.SIGKILL) == nil {
			time.Sleep(time.Millisecond)
		}
	}
	if c.Dir.Record {
		tape.CloseAll(c.Dir.Shelf(), pid, killed)
	}
}

// Do implements fault.Call.
func (c *Call) Do(race *fault.Fault) {
	line := race.Do
	cmd := exec.Command("/bin/sh", "-c", `PATH=$0:$PATH; `+line, filepath.Dir(c.Dir.BareTmux()))
	cmd.Env = c.Env
	if fault.AsTmux(line) != nil {
		cmd = c.bare(fault.AsTmux(line)...)
	}
	cmd.Dir = race.Dir
	cmd.WaitDelay = 100 * time.Millisecond
	_ = c.Dir.Note(journal.Event{Kind: journal.Person, Argv: []string{line}})
	// What it left in the background may keep the pipes open, which is no failure.
	if out, err := cmd.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) && !race.MayFail {
		_ = c.Dir.Note(race.Failed(err, out))
	}
}

// Linger implements fault.Call.
func (c *Call) Linger(d time.Duration) {
	holder := exec.Command("/bin/sh", "-c", `command -p sleep "$0"`, strconv.FormatFloat(d.Seconds(), 'f', 3, 64))
	holder.Stdout = os.Stdout
	holder.Stderr = os.Stderr
	c.failed = errors.Join(c.failed, holder.Start())
}

func become(program string, argv []string) error { return syscall.Exec(program, argv, os.Environ()) }
