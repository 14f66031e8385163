package journal

import (
	"bytes"
	"encoding/json"
)

// Line is the event as the journal holds it.
func (e Event) Line() []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(e) // an Event has nothing that cannot be encoded
	return line.Bytes()
}
