package shim

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// runFake is the fake's client, or its server. The server does for the calls that are offered to it what runTmux
// does for the others.
func runFake(d *sandbox.Dir, argv []string) (int, error) {
	version, err := lang.ParseVersion(cmp.Or(d.TmuxVersion, faketmux.DefaultVersion))
	if err != nil {
		return 0, err
	}
	fake := hosted.Sandbox{
		Version:     version,
		Sockets:     d.Sockets,
		Unsupported: func(args []string, reason string) { noteUnsupported(d, args, reason) },
		Admit: func(args []string, getenv func(string) string) bool {
			return !d.InUsersPane(getenv) && d.PassFaults(args)
		},
		Record: func(args []string, began time.Time, status int) error { return noteCall(d, args, began, status) },
		Shelf:  d.Shelf(),
	}
	return fake.Main(argv), nil
}

func noteCall(d *sandbox.Dir, args []string, began time.Time, status int) error {
	return d.Note(journal.Event{Kind: journal.Tmux, Began: began.UTC(), Argv: args, Exit: &status})
}

func noteUnsupported(d *sandbox.Dir, args []string, reason string) {
	_ = d.Note(journal.Event{Kind: journal.Unsupported, Argv: args, Reason: reason}) // the call fails loudly anyway
}

// runBareTmux is the tmux of a scenario's own calls and of races, which is only confined.
func runBareTmux(d *sandbox.Dir) (int, error) {
	d.Enter()
	args := d.Confine(os.Args[1:])
	argv := append([]string{"tmux"}, args...)
	if d.Tmux == "" {
		return runFake(d, argv)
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
		noteUnsupported(d, args, reason)
	}
	return found
}

// runTmux is the tmux on a sandbox's PATH: confined, open to faults, and journaled.
// Most calls to the fake never get here, because its server took them while this process was starting.
func runTmux(d *sandbox.Dir) (int, error) {
	if status, made := hosted.Unrecorded(); made {
		return status, noteCall(d, os.Args[1:], time.Time{}, status)
	}
	d.Enter()
	c := &Call{Dir: d, Program: d.BareTmux(), Args: d.Confine(os.Args[1:])}
	f, err := d.TakeFault(func() fault.Subject { return fault.Tmux(c.Args, c.readStdin, c) })
	status := 0
	began := time.Now()
	switch {
	case err != nil:
		return 0, err
	case f != nil:
		c.event = journal.Event{Kind: journal.Tmux, Argv: os.Args[1:]}
		return c.suffer(f)
	case d.Tmux == "" && c.stdin == nil:
		status, err = runFake(d, slices.Concat(os.Args[:1], c.Args))
	case d.Tmux == "": // its input has been read, and must be fed to it again
		status, err = c.passOn(os.Stdout, os.Stderr)
	case refuseStranger(d, c.Args):
		status = hosted.StatusUnsupported
	default:
		c.Program = d.RealTmux()
		status, err = c.passOn(os.Stdout, os.Stderr)
	}
	return status, errors.Join(err, noteCall(d, os.Args[1:], began, status))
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
