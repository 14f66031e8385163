package shim

import (
	"fmt"
	"os"
	"strconv"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/process"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

func runEngine(d *sandbox.Dir, program string) (int, error) {
	d.Enter()
	start, err := NewLaunch(d, program)
	if err != nil {
		return 0, err
	}
	base, err := d.Environ()
	if err != nil {
		return 0, err
	}
	r := &recorder{dir: d, launch: strconv.Itoa(os.Getpid()) + "-" + strconv.FormatInt(time.Now().UnixMilli()%1e8, 36)}
	r.start = start
	// The fake tmux records its panes by itself.
	if d.Tmux != "" || os.Getenv("TMUX_PANE") == "" {
		r.Follower = tape.Follower{Shelf: d.Shelf(), Name: r.launch}
	}
	r.Orders = sandbox.Orders{Dir: d, Launch: r.launch}
	return process.Run(start.Fake, r.launch, base, r), nil
}

// A recorder keeps what an engine process does in its sandbox.
type recorder struct {
	sandbox.Orders
	tape.Follower
	dir    *sandbox.Dir
	launch string
	start  *Launch
}

// Event ends the engine if it cannot be journaled: whatever it did next would look as if it never happened.
func (r *recorder) Event(e journal.Event) {
	note := r.dir.Note
	switch e.Kind {
	case journal.Launched:
		note = r.start.Announce
	case journal.Exited:
		// Its pane may go with it. Only a failure's evidence would miss the file.
		_ = os.WriteFile(r.dir.LaunchFile(r.launch, "screen"), []byte(r.Text()), 0o600)
	}
	if err := note(e); err != nil {
		fmt.Fprintf(os.Stderr, "tmuxsim: %s: %v\n", e.Engine, err)
		syscall.Exit(OwnFailure)
	}
}

func (r *recorder) Drained(bytesRead int64) {
	_ = sandbox.AppendJSON(r.dir.LaunchFile(r.launch, "drained"), bytesRead) // whoever asked times out
}
