package sandbox

import (
	"errors"
	"os"

	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// startFile holds the journal's size at the last ForgetPast.
const startFile = "journal.start"

// ForgetPast hides the journal so far from all who attach later, and takes back every order.
// So a sandbox can serve another test, while its owner still sees all of them.
func (d *Dir) ForgetPast() error {
	size, err := journal.Size(d.Journal())
	if err != nil {
		return err
	}
	moved := update(d.Path(startFile), func(start *int64) { *start = size })
	return errors.Join(moved, os.RemoveAll(d.Path(ordersFile)))
}

// JournalReader returns a reader of all that has happened since the last ForgetPast.
func (d *Dir) JournalReader() journal.Reader {
	start, _ := read[int64](d.Path(startFile)) // then nothing is hidden
	return journal.Reader{Path: d.Journal(), Offset: start}
}
