package conversation

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// How far back a transcript goes: so many times tailSize in a file, and so long in a store.
const (
	transcriptReach = 64
	transcriptAge   = 24 * time.Hour
)

// Transcript returns the last part of a conversation for a person to read.
// It has a paragraph for each prompt, answer, tool call and bad ending.
func Transcript(s *Source, files host.Files, ref Ref) (string, error) {
	rows := s.open(files, ref)
	from, err := rows.tail(transcriptReach)
	if err != nil {
		return "", err
	}
	if _, isStore := rows.(*storeLog); isStore {
		from -= transcriptAge.Milliseconds() // its tail is only the last prompt
	}
	var text strings.Builder
	var last event
	err = rows.read(from, func(e event) bool {
		switch paragraph := e.paragraph(); {
		case e.kind == restart:
			text.Reset()
			last = event{}
		case paragraph == "":
		case e.kind == said && last.kind == said && e.id != "" && e.id == last.id:
			text.WriteString(paragraph)
			last.text += e.text
		case e.ending == Completed && e.text == last.text: // the end may repeat the answer
		case e.kind == called && last.kind == called && e.id != "" && e.id == last.id:
		default:
			text.WriteString("\n\n" + paragraph)
			last = e
		}
		return true
	})
	return strings.TrimSpace(text.String()), err
}

// paragraph is nothing for an event that a reader need not see.
func (e event) paragraph() string {
	switch {
	case e.kind == prompted:
		return "> " + e.text
	case e.kind == called:
		var input struct {
			Command string
			Cmd     string // as Codex calls it
		}
		_ = json.Unmarshal(e.input, &input) // any other tool shows all its arguments
		return fmt.Sprintf("[%s] %s", e.tool, cmp.Or(input.Command, input.Cmd, string(e.input)))
	case e.kind == refused:
		return "(refused)"
	case e.kind == damaged:
		return "(a row of the record cannot be read)"
	case e.kind == said, e.ending == Completed:
		return e.text
	case e.ending != "":
		return strings.TrimSpace(fmt.Sprintf("(%s) %s", e.ending, e.text))
	}
	return ""
}
