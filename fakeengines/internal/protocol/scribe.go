package protocol

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// An object is a JSON object of an engine's own.
type object map[string]any

// with adds more fields to the object, and returns it.
func (o object) with(more object) object {
	maps.Copy(o, more)
	return o
}

// encode spells a value as one line of JSON, as the engines do.
func encode(value any) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // only strings, numbers, lists, objects and checked JSON
	return line.Bytes()
}

// spell is encode without the line break.
func spell(value any) string { return strings.TrimSuffix(string(encode(value)), "\n") }

// orNull is text, or null for none.
func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// textBlocks is text as a list of content blocks.
func textBlocks(kind, text string) []object { return []object{{"type": kind, "text": text}} }

// questions is the input of the tools that ask the user.
func questions(c *Call, more object) object {
	var options []object
	for _, choice := range c.Choices {
		options = append(options, object{"label": choice, "description": choice})
	}
	question := object{"question": c.Text, "header": "Question", "multiSelect": false, "options": options}
	return object{"questions": []object{question.with(more)}}
}

// slug is a directory as engines spell it in a folder's name.
func slug(dir string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, dir)
}

// requestFailure is the model API's message with every scripted error.
const requestFailure = "the request failed"

// apiFailure is the body of such an error.
func apiFailure() string {
	return spell(object{"type": "error", "error": object{"type": "invalid_request_error", "message": requestFailure}})
}

// A scribe is what all protocols do alike.
type scribe struct {
	Engine
	context int    // the tokens that the model has read or written in this conversation
	last    tokens // of the last request
	total   tokens // of this launch
}

type tokens struct {
	input  int
	output int
}

func (t tokens) sum() int { return t.input + t.output }

// Tokens are estimated from the length of the text.
const (
	bytesPerToken = 4
	systemTokens  = 1000 // of the engine's own instructions
)

// hear counts text that the model will read from now on.
func (s *scribe) hear(text string) { s.context += len(text)/bytesPerToken + 1 }

// speak counts one request, which the model answers with text.
func (s *scribe) speak(text string) {
	s.last = tokens{input: systemTokens + s.context, output: len(text)/bytesPerToken + 1}
	s.total.input += s.last.input
	s.total.output += s.last.output
	s.context += s.last.output
}

// recall begins a conversation, with the context that its file holds.
func (s *scribe) recall(file string) []byte {
	data := s.read(file)
	s.context = len(data) / bytesPerToken
	return data
}

func (s *scribe) session() string { return s.Value("session") }
func (s *scribe) cwd() string     { return s.Value("cwd") }
func (s *scribe) oneShot() bool   { return s.Value("one-shot") != "" }
func (s *scribe) stamp() string   { return s.Now().UTC().Format("2006-01-02T15:04:05.000Z") }
func (s *scribe) millis() int64   { return s.Now().UnixMilli() }

// hexID is a new id of so many hexadecimal digits, at most 32.
func (s *scribe) hexID(digits int) string { return bare(s.NewID())[:digits] }

// bare is an id without its dashes.
func bare(id string) string { return strings.ReplaceAll(id, "-", "") }

// read returns nothing for a file that is missing or unreadable: to an engine, both are no settings.
func (s *scribe) read(file string) []byte {
	data, _ := s.Files().ReadFile(s.Path(file))
	return data
}

// list returns the names in a folder, sorted, or none if it cannot be read.
func (s *scribe) list(folder string) []string {
	names, _ := s.Files().ReadDir(s.Path(folder))
	return names
}

// stems returns the names in a folder that have an ending, without it.
func (s *scribe) stems(folder, ending string) (stems []string) {
	for _, name := range s.list(folder) {
		if stem, has := strings.CutSuffix(name, ending); has {
			stems = append(stems, stem)
		}
	}
	return stems
}

func (s *scribe) append(file string, row any) { s.Write(driver.Write{Path: file, Data: encode(row)}) }

func (s *scribe) replace(file string, data []byte) {
	s.Write(driver.Write{Path: file, Data: data, Mode: driver.Replace})
}

func (s *scribe) printJSON(value any) { s.Print(string(encode(value))) }

// branch is the git branch of the directory, or HEAD.
func (s *scribe) branch() string {
	gitDir := ".git"
	if linked, is := strings.CutPrefix(string(s.read(gitDir)), "gitdir: "); is { // a worktree
		gitDir = strings.TrimSpace(linked)
	}
	if name, is := strings.CutPrefix(string(s.read(gitDir+"/HEAD")), "ref: refs/heads/"); is {
		return strings.TrimSpace(name)
	}
	return "HEAD"
}

// lastRow reads the last row of a file of JSON lines. It reports whether there is a whole one.
func lastRow(data []byte, into any) bool {
	rows := bytes.TrimSpace(data)
	return json.Unmarshal(rows[bytes.LastIndexByte(rows, '\n')+1:], into) == nil
}

// lastWritten returns the conversation whose file ends in the row with the latest timestamp.
func (s *scribe) lastWritten(ids []string, fileOf func(id string) string) (latest string) {
	newest := ""
	for _, id := range ids {
		var last struct{ Timestamp string }
		if lastRow(s.read(fileOf(id)), &last) && last.Timestamp >= newest {
			latest = id
			newest = last.Timestamp
		}
	}
	return latest
}

// lastUUID is that of the last row in a file of JSON lines that has one.
func lastUUID(data []byte) (id string) {
	for line := range bytes.Lines(data) {
		var row struct{ UUID string }
		if json.Unmarshal(line, &row) == nil && row.UUID != "" {
			id = row.UUID
		}
	}
	return id
}

// countRows is how many rows in a file of JSON lines have a type.
func countRows(data []byte, kind string) (count int) {
	for line := range bytes.Lines(data) {
		var row struct{ Type string }
		if json.Unmarshal(line, &row) == nil && row.Type == kind {
			count++
		}
	}
	return count
}
