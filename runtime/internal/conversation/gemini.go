package conversation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// gemini reads Gemini CLI's chat file in tmp/PROJECT/chats/session-TIME-ID.jsonl. No row marks the end of a turn.
type gemini struct{}

// shortID is how much of a conversation's id the name of its file has.
const shortID = 8

func (gemini) Home(getenv func(string) string) string {
	return cmp.Or(getenv("GEMINI_CLI_HOME"), getenv("HOME")) + "/.gemini"
}

// Present cannot vouch for a conversation, since nothing ties a file to a process.
// The file of a new one, whose id the launch was given, shows that the engine is up.
func (g gemini) Present(files host.Files, l Launch) (p Presence) {
	if len(l.ID) < shortID {
		return p
	}
	dir := g.chats(files, l)
	for _, name := range files.ListDir(dir) {
		if strings.HasSuffix(name, "-"+l.ID[:shortID]+".jsonl") {
			p = Presence{Ref: Ref{ID: l.ID, Path: dir + "/" + name}, Up: !l.Resumed}
			if l.Resumed {
				break // a resume may leave a newer file with the same id, and writes on in the first
			}
		}
	}
	return p
}

func (g gemini) Candidates(files host.Files, l Launch) []Ref {
	refs := filesIn(files, g.chats(files, l))
	for i := range refs {
		refs[i].ID = ""
	}
	return refs
}

// identify reads the id from the file's first row.
func (gemini) identify(files host.Files, ref Ref) string {
	const firstRow = 4096
	head, _, _ := files.ReadPart(ref.Path, 0, firstRow)
	head, _, _ = bytes.Cut(head, []byte("\n"))
	var row struct{ SessionID string }
	_ = decode(head, &row) // with no id, the conversation cannot be resumed
	return row.SessionID
}

func (gemini) chats(files host.Files, l Launch) string {
	var registry struct{ Projects map[string]string }
	readNote(files, l.Home+"/projects.json", &registry)
	return l.Home + "/tmp/" + registry.Projects[l.Dir] + "/chats"
}

func (gemini) open(files host.Files, ref Ref) log {
	p := &geminiParser{seen: map[string]bool{}}
	return &lineLog{files: files, path: ref.Path, parse: p.parse}
}

type geminiRow struct {
	ID             string
	Type           string
	Content        parts
	DisplayContent parts // a prompt as it was typed, before the files that it names were added
	ToolCalls      []struct {
		ID     string
		Name   string
		Args   json.RawMessage
		Status string
		Result json.RawMessage
	}
	Set   struct{ Messages json.RawMessage } `json:"$set"`
	Patch json.RawMessage                    `json:"$patch"`
}

func (row geminiRow) isContext() bool {
	return row.Type == "user" && strings.HasPrefix(row.Content.text(), "<session_context>")
}

type geminiParser struct {
	seen map[string]bool // the prompts' ids, since a row may be written again
	// replayed is the time of the last row of a replay that is under way, or zero.
	replayed time.Time
}

// isReplay knows the rows in which Gemini writes its whole history again under new ids, as 0.59 does after a refusal.
// They come at once, from the context on, and a row that amends the history follows them.
func (p *geminiParser) isReplay(row geminiRow, data []byte) bool {
	const longestGap = time.Second
	switch {
	case row.Set.Messages != nil, row.Patch != nil:
		p.replayed = time.Time{}
	case row.Type == "":
	case row.isContext() && len(p.seen) > 0, !p.replayed.IsZero() && timeOf(data).Sub(p.replayed) < longestGap:
		p.replayed = timeOf(data)
	default:
		p.replayed = time.Time{}
	}
	return !p.replayed.IsZero()
}

func (p *geminiParser) parse(data []byte) (events []event, err error) {
	var row geminiRow
	if err := decode(data, &row); err != nil || p.isReplay(row, data) {
		return nil, err
	}
	text := row.Content.text()
	switch row.Type {
	case "user":
		own := row.isContext() || strings.HasPrefix(text, "System: ")
		if text != "" && !own && (row.ID == "" || !p.seen[row.ID]) {
			p.seen[row.ID] = true
			events = prompt(cmp.Or(row.DisplayContent.text(), text))
		}
	case "gemini":
		events = p.reply(row)
	case "error":
		events = []event{{kind: stopped, ending: Failed, text: text}}
	case "info":
		if strings.HasPrefix(text, "Request cancelled") {
			events = []event{{kind: ended, ending: Interrupted}}
		}
	}
	return events, nil
}

func (*geminiParser) reply(row geminiRow) (events []event) {
	if text := row.Content.text(); len(row.ToolCalls) == 0 && text != "" {
		return []event{{kind: said, text: text}}
	}
	var results []event
	for _, call := range row.ToolCalls {
		events = append(events, event{kind: called, id: call.ID, tool: call.Name, input: call.Args})
		switch {
		case call.Status == "cancelled" && bytes.Contains(call.Result, []byte("User denied")):
			results = append(results, event{kind: refused, id: call.ID})
		case call.Status == "cancelled" || call.Status == "success" || call.Status == "error":
			results = append(results, event{kind: returned, id: call.ID})
		}
	}
	return append(events, results...)
}
