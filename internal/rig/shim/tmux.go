package shim

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/wire"
)

func runFake(d *sandbox.Dir, argv []string) int {
	return faketmux.Main(
		faketmux.Config{Version: d.TmuxVersion, TempDir: d.Sockets, Unsupported: func(argv []string, reason string) {
			_ = d.Note(journal.Event{Kind: journal.Unsupported, Argv: argv, Reason: reason}) // the call fails loudly anyway
		}},
		argv,
	)
}

// runBareTmux is the tmux of a scenario's own calls and of races, which is only confined.
func runBareTmux(d *sandbox.Dir) (int, error) {
	d.Enter()
	args := d.Confine(os.Args[1:])
	argv := append([]string{"tmux"}, args...)
	if d.Tmux == "" {
		return runFake(d, argv), nil
	}
	if refuseStranger(d, args) {
		return hosted.StatusUnsupported, nil
	}
	return 0, become(d.RealTmux(), argv)
}

// refuseStranger keeps real tmux from a server that is not the sandbox's, as the fake keeps itself.
func refuseStranger(d *sandbox.Dir, args []string) (refused bool) {
	socket, found := d.Stranger(args)
	if found {
		reason := socket + ": that socket belongs to a server that was not started here"
		fmt.Fprintln(os.Stderr, "tmuxsim: unsupported:", reason)
		_ = d.Note(journal.Event{Kind: journal.Unsupported, Argv: args, Reason: reason}) // the call fails loudly anyway
	}
	return found
}

// runTmux is the tmux on a sandbox's PATH: confined, open to faults, and journaled.
func runTmux(d *sandbox.Dir) (status int, err error) {
	d.Enter()
	c := &Call{Dir: d, Program: d.BareTmux(), Args: d.Confine(os.Args[1:])}
	c.event = journal.Event{Kind: journal.Tmux, Argv: os.Args[1:]}
	var f *fault.Fault
	if wire.Underway == nil { // otherwise it was sent before any fault was armed
		f, err = d.TakeFault(func() fault.Subject { return fault.Tmux(c.Args, c.readStdin) })
	}
	switch {
	case err != nil:
		return 0, err
	case f != nil:
		return c.suffer(f)
	case d.Tmux == "" && c.stdin == nil:
		status = runFake(d, slices.Concat(os.Args[:1], c.Args))
	case d.Tmux == "":
		status, err = c.passOn(os.Stdout, os.Stderr)
	case refuseStranger(d, c.Args):
		status = hosted.StatusUnsupported
	default:
		c.Program = d.RealTmux()
		status, err = c.passOn(os.Stdout, os.Stderr)
	}
	c.event.Exit = &status
	return status, errors.Join(err, d.Note(c.event))
}

// maxStdin is how much of a script is read to see whether a fault hits it.
const maxStdin = 32 << 20

func (c *Call) readStdin() []byte {
	if c.stdin == nil {
		c.stdin, _ = io.ReadAll(io.LimitReader(os.Stdin, maxStdin))
	}
	return c.stdin
}

// runPS is the real ps, open to faults.
func runPS(d *sandbox.Dir) (int, error) {
	c := &Call{Dir: d, Args: os.Args[1:], event: journal.Event{Kind: journal.Faulted}}
	for _, folder := range append(filepath.SplitList(os.Getenv("PATH")), "/bin", "/usr/bin") {
		// Sandboxes can nest, and another's ps would call ours.
		if _, err := sandbox.Open(filepath.Dir(strings.TrimSuffix(folder, "/"))); err != nil && c.Program == "" {
			c.Program, _ = exec.LookPath(filepath.Join(folder, "ps"))
		}
	}
	if c.Program == "" {
		return 0, errors.New("not installed")
	}
	f, err := d.TakeFault(func() fault.Subject { return fault.Other(fault.PS) })
	if err != nil {
		return 0, err
	}
	if f != nil {
		return c.suffer(f)
	}
	return 0, become(c.Program, os.Args)
}
