package journal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// The limits on reading.
const (
	// maxHeld is the size of a journal whose events are all kept in memory, as assertions keep them.
	maxHeld = 128 << 20
	// maxLine is over ten times the largest prompt.
	maxLine = 64 << 20
	// maxDamage is how many damaged lines are named.
	maxDamage = 20
)

// ErrTorn is a line that is not a whole event.
var ErrTorn = errors.New("a torn or damaged line was left out")

// A Reader follows a journal file as it grows.
type Reader struct {
	// Path is the file's.
	Path string
	// Offset is how much of it is behind the reader. Set it to a [Size] to begin there.
	Offset int64

	lines  int
	damage []error
}

// Next returns the events that were added since the last call. Its error is as Each's.
func (r *Reader) Next() ([]Event, error) {
	if info, err := os.Stat(r.Path); err == nil && info.Size() > maxHeld {
		return nil, fmt.Errorf("%s: larger than the limit of %d MB for assertions and reports", r.Path, maxHeld>>20)
	}
	var events []Event
	err := r.Each(func(e Event) error {
		events = append(events, e)
		return nil
	})
	return events, err
}

// Each visits the events that were added since the last call, and holds only one at a time.
// It goes on past a damaged line, which this call and every later one report as ErrTorn.
func (r *Reader) Each(visit func(Event) error) error {
	end, err := Size(r.Path)
	if err != nil {
		return err
	}
	if end < r.Offset {
		return fmt.Errorf("%s: the journal was cut short", r.Path)
	}
	if end > r.Offset {
		if err := r.readTo(end, visit); err != nil {
			return err
		}
	}
	return errors.Join(r.damage...)
}

// Size is a journal's, taken under the writers' lock, when no line is half written. So one that looks torn is.
func Size(path string) (int64, error) {
	f, err := lockedfile.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func (r *Reader) readTo(end int64, visit func(Event) error) error {
	f, err := os.Open(r.Path)
	if err != nil {
		return err
	}
	defer f.Close()
	lines := bufio.NewScanner(io.NewSectionReader(f, r.Offset, end-r.Offset))
	lines.Buffer(nil, maxLine)
	lines.Split(keepNewlines)
	for lines.Scan() {
		e, isEvent := r.decode(lines.Bytes())
		if !isEvent {
			continue
		}
		if err := visit(e); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s:%d: longer than the limit of %d MB for a line", r.Path, r.lines+1, maxLine>>20)
	}
	return lines.Err()
}

// keepNewlines is bufio.ScanLines, but lets the caller see whether a line was ended.
func keepNewlines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	advance, _, err = bufio.ScanLines(data, atEOF)
	if advance == 0 {
		return 0, nil, err
	}
	return advance, data[:advance], err
}

// decode moves past one line, and notes it if it is damaged.
func (r *Reader) decode(line []byte) (e Event, isEvent bool) {
	number := r.lines + 1
	r.Offset += int64(len(line))
	if bytes.HasSuffix(line, []byte{'\n'}) {
		r.lines++
	}
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	if len(line) == 0 {
		return e, false
	}
	if json.Unmarshal(line, &e) == nil && e.Kind != "" {
		return e, true
	}
	if len(r.damage) < maxDamage {
		r.damage = append(r.damage, fmt.Errorf("%s:%d: %w", r.Path, number, ErrTorn))
	}
	return e, false
}
