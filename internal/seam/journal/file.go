package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/tmuxsim/tmuxsim/internal/seam/seqfile"
)

// Append numbers and dates an event, and adds it to a file that any number of processes share.
func Append(path string, e Event) error {
	return seqfile.Append(path, func(seq int64) []byte {
		e.Seq, e.Time = seq, time.Now().UTC()
		return e.Line()
	})
}

// Line is the event as the journal holds it.
func (e Event) Line() []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(e) // an Event has nothing that cannot be encoded
	return line.Bytes()
}

// A Reader follows a journal file as it grows.
type Reader struct {
	Path   string
	offset int64
	lines  int
}

// Next returns the events that were added since the last call. It reports each
// damaged line in the error, and still returns all the others.
func (r *Reader) Next() ([]Event, error) {
	// Under the lock no line is half written, so one that looks torn is.
	f, err := lockedfile.Open(r.Path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.NewSectionReader(f, r.offset, 1<<62))
	if err := errors.Join(err, f.Close()); err != nil {
		return nil, err
	}
	r.offset += int64(len(data))
	var events []Event
	var damage []error
	for line := range bytes.Lines(data) {
		number := r.lines + 1
		if bytes.HasSuffix(line, []byte{'\n'}) {
			r.lines++
		}
		var e Event
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		if json.Unmarshal(line, &e) != nil || e.Kind == "" {
			damage = append(damage, fmt.Errorf("%s:%d: %w", r.Path, number, ErrTorn))
			continue
		}
		events = append(events, e)
	}
	return events, errors.Join(damage...)
}

// ErrTorn is a line that is not a whole event.
var ErrTorn = errors.New("a torn or damaged line was left out")
