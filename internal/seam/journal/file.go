package journal

import (
	"bytes"
	"encoding/json"
	"time"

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
