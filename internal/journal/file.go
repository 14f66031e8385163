package journal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Append numbers and dates an event, and adds it to a file that any number of processes share.
func Append(path string, e Event) error {
	f, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer f.Close()
	last, whole, err := lastSeq(f.File)
	if err != nil {
		return err
	}
	e.Seq, e.Time = last+1, time.Now().UTC()
	line := e.Line()
	if !whole {
		line = append([]byte{'\n'}, line...) // so that a torn line spoils no other
	}
	_, err = f.Write(line)
	return err
}

// Line is the event as the journal holds it.
func (e Event) Line() []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(e) // an Event has nothing that cannot be encoded
	return line.Bytes()
}

// lastSeq reads ever more of the file's end until it has the start of a line.
func lastSeq(f *os.File) (seq int64, whole bool, err error) {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil || size == 0 {
		return 0, true, err
	}
	const opening = "\n{\"seq\":"
	for length := int64(2048); ; length *= 8 {
		tail := make([]byte, 1+min(length, size))
		if _, err := f.ReadAt(tail[1:], max(size-length, 0)); err != nil {
			return 0, false, err
		}
		if whole = tail[len(tail)-1] == '\n'; length >= size {
			tail[0] = '\n'
		}
		for at := bytes.LastIndex(tail, []byte(opening)); at >= 0; at = bytes.LastIndex(tail[:at], []byte(opening)) {
			digits, _, complete := bytes.Cut(tail[at+len(opening):], []byte{','})
			if seq, err := strconv.ParseInt(string(digits), 10, 64); complete && err == nil {
				return seq, whole, nil
			}
		}
		if length >= size {
			return 0, whole, nil
		}
	}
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
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) == 0 {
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
