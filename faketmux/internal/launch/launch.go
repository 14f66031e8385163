// Package launch is the tmux program from its start: it reads the command line, finds or starts the server, and then
// hands over to the client. In a process that was started as a server, it hands over to the daemon.
package launch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/client"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/daemon"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/libc"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// Config describes one run of the program.
type Config struct {
	Version lang.Version
	Argv    []string
	TempDir string // in place of /tmp
	// Unsupported, if set, is told of each call that the fake cannot answer.
	Unsupported func(argv []string, reason string)
	// Admit and Record are for calls that are offered to a server; see daemon.Config. Without them all are declined.
	Admit  func(*wire.Caller) bool
	Record func(args []string, began time.Time, status int) error
	// Shelf, if set, gets a recording of each pane.
	Shelf tape.Shelf
}

// Main is the whole program, and returns its exit status.
func Main(cfg Config) int {
	if wire.IsServer() {
		handover := os.Getenv(wire.ServerVariable)
		os.Unsetenv(wire.ServerVariable)
		return cfg.serve(handover)
	}
	plan := NewPlan(cfg.Version, strings.TrimPrefix(libc.Base(cfg.Argv[0]), "-"), cfg.Argv[1:])
	client.Write(syscall.Stdout, plan.Stdout)
	client.Write(syscall.Stderr, plan.Stderr)
	if plan.Done {
		return plan.Status
	}
	at, err := cfg.findSocket(plan)
	if err != nil {
		return fail(err.Error())
	}
	fd, handover, err := cfg.connect(plan, at)
	switch {
	case errors.Is(err, client.ErrStranger):
		return cfg.refuse(at.path + ": " + err.Error())
	case err != nil:
		return fail(Unreachable(at.path, err))
	case handover != "":
		return cfg.serve(handover)
	}
	if err := lang.CheckSize(plan.Command); err != nil {
		return fail(err.Error())
	}
	c := client.New(fd, plan.Global)
	if plan.takesTerminal() {
		if err := c.TakeTerminal(); err != nil {
			return fail("tcgetattr failed: " + libc.Reason(err))
		}
	}
	return c.Call(wire.Hello, cfg.Argv[1:]).N
}

func fail(message string) int {
	client.Write(syscall.Stderr, message+"\n")
	return 1
}

func (cfg Config) refuse(reason string) int {
	if cfg.Unsupported != nil {
		cfg.Unsupported(cfg.Argv[1:], reason)
	}
	client.Write(syscall.Stderr, wire.UnsupportedPrefix+reason+"\n")
	return wire.StatusUnsupported
}

func (cfg Config) serve(handover string) int {
	return daemon.Run(daemon.Config{
		Version:     cfg.Version,
		Args:        cfg.Argv[1:],
		TempDir:     cfg.TempDir,
		Handover:    handover,
		Unsupported: cfg.Unsupported,
		Admit:       cfg.admit,
		Record:      cfg.Record,
		Shelf:       cfg.Shelf,
	})
}

// admit takes an offered call only if Main would have done no more than connect and greet.
func (cfg Config) admit(caller *wire.Caller, socket string) bool {
	plan := NewPlan(cfg.Version, "tmux", caller.Args)
	if cfg.Admit == nil || plan.Done || plan.Stderr != "" || plan.takesTerminal() {
		return false
	}
	if plan.NamedSocket(caller.Getenv) == "" && checkFolder(filepath.Dir(socket)) != nil {
		return false
	}
	return lang.CheckSize(plan.Command) == nil && cfg.Admit(caller)
}
