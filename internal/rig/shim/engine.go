package shim

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// Load returns the fake that a set-up describes.
func Load(e sandbox.Engine) (f *fakeengines.Fake, err error) {
	if e.YAML != "" {
		f, err = fakeengines.Parse(e.Spec, []byte(e.YAML))
	} else {
		f, err = fakeengines.Builtin(e.Spec)
	}
	if err != nil {
		return nil, err
	}
	return f.With(e.Settings...)
}

func runEngine(d *sandbox.Dir, program string) (int, error) {
	d.Enter()
	engines, err := d.Engines()
	if err != nil {
		return 0, err
	}
	setup := engines[program]
	setup.Spec = cmp.Or(setup.Spec, program)
	fake, err := Load(setup)
	if err != nil {
		return 0, err
	}
	base, err := d.Environ()
	if err != nil {
		return 0, err
	}
	r := &recorder{dir: d, launch: strconv.Itoa(os.Getpid()) + "-" + strconv.FormatInt(time.Now().UnixMilli()%1e8, 36)}
	return fakeengines.Run(fake, r.launch, base, r), nil
}

// A recorder keeps what an engine process does in its sandbox.
type recorder struct {
	dir      *sandbox.Dir
	launch   string
	recorded int
}

// Event ends the engine if it cannot be journaled: whatever it did next would look as if it never happened.
func (r *recorder) Event(e journal.Event) {
	if e.Kind == journal.Launched && e.Agent == "" && e.Pane != "" {
		where, _ := exec.Command(r.dir.BareTmux(), "-u", "display-message", "-p", "-t", e.Pane,
			"#{session_name}:#{window_name}").Output()
		e.Session, e.Window, _ = strings.Cut(strings.TrimSuffix(string(where), "\n"), ":")
	}
	if err := r.dir.Note(e); err != nil {
		fmt.Fprintf(os.Stderr, "tmuxsim: %s: %v\n", e.Engine, err)
		syscall.Exit(OwnFailure)
	}
}

func (r *recorder) Output(p []byte)       { r.record(journal.Change{Output: p}) }
func (r *recorder) Resize(cols, rows int) { r.record(journal.Change{Cols: cols, Rows: rows}) }

func (r *recorder) record(c journal.Change) {
	r.recorded += len(c.Output)
	if r.dir.Record && r.recorded <= journal.MaxRecording {
		c.Time = time.Now()
		_ = sandbox.AppendJSON(r.dir.LaunchFile(r.launch, "cast"), c) // only a report would miss it
	}
}

func (r *recorder) Drained(bytesRead int64) {
	_ = sandbox.AppendJSON(r.dir.LaunchFile(r.launch, "drained"), bytesRead) // whoever asked times out
}
