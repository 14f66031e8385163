package conversation

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

const (
	chunkSize = 1 << 20
	// longestRow bounds memory. A longer row counts as damaged.
	longestRow = 64 << 20
	// tailSize is how much of a file's end is first searched for its last turn.
	tailSize = 128 << 10
	// largestNote bounds a small file that is read whole, such as a status file.
	largestNote = 4 << 20
	// mostCandidates bounds the conversations of one folder that are searched for a prompt.
	mostCandidates = 500
)

var errShrunk = errors.New("the record has been cut short")

// A parser turns a row of JSON into events. It may remember earlier rows.
type parser func(row []byte) ([]event, error)

// A lineLog is a file that grows by one line of JSON for each row.
type lineLog struct {
	files host.Files
	path  string
	parse parser

	begun   bool
	offset  int64  // of the next byte to read
	partial []byte // of a row whose end has not been written
	torn    bool   // the row that is being read began before the first position, or is too long
}

func (l *lineLog) end() (int64, error) {
	_, size, err := l.files.ReadPart(l.path, 0, 0)
	return size, err
}

func (l *lineLog) tail(reach int) (int64, error) {
	size, err := l.end()
	return max(size-int64(reach)*tailSize, 0), err
}

func (l *lineLog) read(from int64, emit func(event) bool) error {
	if !l.begun {
		// Starting a byte early shows whether from is the start of a row.
		l.begun = true
		l.offset = max(from-1, 0)
		l.torn = from > 0
	}
	for {
		chunk, size, err := l.files.ReadPart(l.path, l.offset, chunkSize)
		if err == nil && size < l.offset {
			err = errShrunk
		}
		if err != nil || len(chunk) == 0 {
			return err
		}
		for piece := range bytes.Lines(chunk) {
			if !l.take(piece, emit) {
				return nil
			}
		}
		if l.offset >= size {
			return nil
		}
	}
}

// take adds a piece to the row that is being read, and hands the row on if that was its end.
func (l *lineLog) take(piece []byte, emit func(event) bool) (more bool) {
	position := l.offset - int64(len(l.partial))
	l.offset += int64(len(piece))
	whole := piece[len(piece)-1] == '\n'
	if l.torn {
		l.torn = !whole
		return true
	}
	l.partial = append(l.partial, piece...)
	if !whole && len(l.partial) <= longestRow {
		return true
	}
	row := bytes.TrimSpace(l.partial)
	l.partial = nil
	l.torn = !whole
	if len(row) == 0 {
		return true
	}
	events, err := l.parse(row)
	if err != nil {
		events = []event{{kind: damaged}}
	}
	for _, e := range events {
		e.position = position
		if e.kind == prompted || e.ending == Rejected {
			e.at = timeOf(row)
		}
		if !emit(e) {
			return false
		}
	}
	return true
}

func timeOf(row []byte) time.Time {
	var stamps struct {
		Timestamp time.Time
		Time      int64 // in milliseconds
	}
	_ = decode(row, &stamps) // a row need not say when it was written
	if stamps.Time != 0 {
		return time.UnixMilli(stamps.Time)
	}
	return stamps.Timestamp
}

// decode reads JSON, and leaves out a field whose type is not the one expected: engines use one name for many things.
func decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}

// readNote decodes a small file, and reports whether it could.
func readNote(files host.Files, path string, into any) bool {
	data, _, err := files.ReadPart(path, 0, largestNote)
	return err == nil && decode(data, into) == nil
}

// A part is one piece of a message, in the words of any of the model APIs.
type part struct {
	Type    string
	Text    string
	Thought bool

	ID        string
	Name      string
	Input     json.RawMessage
	Arguments json.RawMessage
	ToolUseID string `json:"tool_use_id"`
	IsError   bool   `json:"is_error"`
	Content   json.RawMessage

	FunctionCall *struct {
		ID   string
		Name string
		Args json.RawMessage
	}
}

// parts is a message's content, which may also be written as a plain string.
type parts []part

func (p *parts) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*p = parts{{Type: "text", Text: text}}
		return nil
	}
	return decode(data, (*[]part)(p))
}

// text joins what a person would read.
func (p parts) text() string {
	var text strings.Builder
	for _, part := range p {
		if !part.Thought {
			text.WriteString(part.Text)
		}
	}
	return text.String()
}

// prompt is the events of a row that starts a turn.
func prompt(text string) []event { return []event{{kind: began}, {kind: prompted, text: text}} }

// dashed is how Claude Code and Qwen name a directory's folder. They count in UTF-16.
func dashed(dir string) string {
	var name strings.Builder
	for _, char := range dir {
		switch {
		case 'a' <= char && char <= 'z', 'A' <= char && char <= 'Z', '0' <= char && char <= '9':
			name.WriteRune(char)
		case char > 0xffff:
			name.WriteString("--")
		default:
			name.WriteByte('-')
		}
	}
	return name.String()
}

// filesIn returns a Ref for each of the last files of a folder that ends in .jsonl.
func filesIn(files host.Files, dir string) (refs []Ref) {
	names := files.ListDir(dir)
	for _, name := range names[max(len(names)-mostCandidates, 0):] {
		if strings.HasSuffix(name, ".jsonl") {
			refs = append(refs, refOf(dir+"/"+name))
		}
	}
	return refs
}

// refOf names a conversation by the id that its file's name ends in.
func refOf(file string) Ref {
	const uuidLength = 36
	stem := strings.TrimSuffix(path.Base(file), ".jsonl")
	return Ref{ID: stem[max(len(stem)-uuidLength, 0):], Path: file}
}
