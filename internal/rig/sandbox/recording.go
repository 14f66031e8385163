package sandbox

import (
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

func (d *Dir) tapes() string { return d.Path("libexec", "tapes") }

// Shelf is where terminals are recorded, or nil if they are not.
func (d *Dir) Shelf() tape.Shelf {
	if !d.Record {
		return nil
	}
	return tape.Folder(d.tapes())
}

// Remark keeps an event for the replay alone. The journal is evidence, and this is only what a caller did or claimed.
func (d *Dir) Remark(e journal.Event) {
	if d.Record {
		e.Time = time.Now()
		_ = AppendJSON(d.Path("libexec", "remarks"), e) // only a replay would miss it
	}
}

// Remarks returns those so far.
func (d *Dir) Remarks() []journal.Event { return ReadJSON[journal.Event](d.Path("libexec", "remarks")) }
