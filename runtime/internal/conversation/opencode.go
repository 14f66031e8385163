package conversation

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/runtime/internal/sqlite"
)

// opencode reads OpenCode's store, which all its conversations share. Its `export` command
// would need the conversation's id first, and takes seconds to start.
type opencode struct{}

const (
	// disorder is how far a row can be from the place that its time would give it, with several writers.
	disorder = int64(10 * time.Second / time.Millisecond)
	// readTries bounds the readings that a write spoils in a row.
	readTries = 5
	// tailMessages is how many of the store's last messages are first searched for a conversation's last prompt.
	tailMessages = 200
)

var errBusyStore = errors.New("the store changed during every reading")

func (opencode) Home(getenv func(string) string) string {
	return cmp.Or(getenv("XDG_DATA_HOME"), getenv("HOME")+"/.local/share") + "/opencode"
}

func (opencode) Present(host.Files, Launch) Presence { return Presence{} }

// Candidates has a store for each channel of releases.
func (opencode) Candidates(files host.Files, l Launch) (refs []Ref) {
	for _, name := range files.ListDir(l.Home) {
		if strings.HasPrefix(name, "opencode") && strings.HasSuffix(name, ".db") {
			refs = append(refs, Ref{Path: l.Home + "/" + name})
		}
	}
	return refs
}

func (opencode) open(files host.Files, ref Ref) log {
	return &storeLog{db: sqlite.Open(ref.Path, files.ReadPart), conversation: ref.ID}
}

// A storeLog is one conversation in the store, or all of them. A position is a time in milliseconds.
type storeLog struct {
	db           *sqlite.DB
	conversation string
	current      bool // what was last emitted is what the store holds
}

type storedMessage struct {
	id           string
	conversation string
	created      int64
	parts        []storedPart

	Role    string
	Finish  string
	Summary bool // it stands for earlier messages, after a compaction
	Time    struct{ Completed int64 }
	Error   *struct {
		Name string
		Data struct{ Message string }
	}
}

type storedPart struct {
	Type      string
	Text      string
	Synthetic bool // the engine's own, such as an attached file
	Tool      string
	CallID    string
	State     struct {
		Status string
		Input  json.RawMessage
		Error  string
	}
}

// steadily runs a reading until no write has come between its start and its end.
func (l *storeLog) steadily(reading func() error) error {
	_, err := l.db.Refresh()
	for try := 0; err == nil && try < readTries; try++ {
		failure := reading()
		var changed bool
		changed, err = l.db.Refresh()
		if err == nil && !changed {
			return failure
		}
	}
	return cmp.Or(err, errBusyStore)
}

func (l *storeLog) end() (position int64, err error) {
	err = l.steadily(func() error {
		return l.db.Backward("message", func(r *sqlite.Row) bool {
			created := r.Int("time_created")
			position = max(position, created+1)
			return created > position-disorder
		})
	})
	return position, err
}

func (l *storeLog) tail(reach int) (position int64, err error) {
	err = l.steadily(func() error {
		seen := 0
		return l.db.Backward("message", func(r *sqlite.Row) bool {
			position = r.Int("time_created")
			seen++
			m, ours := l.messageOf(r)
			return seen < reach*tailMessages && (!ours || m.Role != "user")
		})
	})
	return position, err
}

func (l *storeLog) messageOf(r *sqlite.Row) (m *storedMessage, ours bool) {
	m = &storedMessage{id: r.Text("id"), conversation: r.Text("session_id"), created: r.Int("time_created")}
	if l.conversation != "" && m.conversation != l.conversation {
		return m, false
	}
	return m, decode([]byte(r.Text("data")), m) == nil
}

func (l *storeLog) read(from int64, emit func(event) bool) error {
	if changed, err := l.db.Refresh(); err != nil || !changed && l.current {
		return err
	}
	var messages []*storedMessage
	err := l.steadily(func() (err error) {
		messages, err = l.messages(from)
		return err
	})
	l.current = err == nil
	if err != nil {
		return err
	}
	emit(event{kind: restart})
	for _, m := range messages {
		for _, e := range m.events() {
			e.conversation = m.conversation
			e.position = m.created
			e.at = time.UnixMilli(m.created)
			if !emit(e) {
				return nil
			}
		}
	}
	return nil
}

// messages returns those from a time on, in order. A step that has been followed by another goes without its parts.
func (l *storeLog) messages(from int64) (messages []*storedMessage, err error) {
	needsParts := map[string]*storedMessage{}
	laterRole := map[string]string{}
	err = l.db.Backward("message", func(r *sqlite.Row) bool {
		created := r.Int("time_created")
		if created < from {
			return created > from-disorder
		}
		if m, ours := l.messageOf(r); ours {
			messages = append(messages, m)
			if m.Role == "user" || m.Finish != "tool-calls" || laterRole[m.conversation] != "assistant" {
				needsParts[m.id] = m
			}
			laterRole[m.conversation] = m.Role
		}
		return true
	})
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	slices.Reverse(messages)
	return messages, l.db.Backward("part", func(r *sqlite.Row) bool {
		var p storedPart
		if m := needsParts[r.Text("message_id")]; m != nil && decode([]byte(r.Text("data")), &p) == nil {
			m.parts = slices.Insert(m.parts, 0, p)
		}
		return r.Int("time_created") > messages[0].created-disorder
	})
}

func (m *storedMessage) text() string {
	var text strings.Builder
	for _, p := range m.parts {
		if p.Type == "text" && !p.Synthetic {
			text.WriteString(p.Text)
		}
	}
	return text.String()
}

func (m *storedMessage) events() (events []event) {
	if m.Role == "user" && m.text() != "" {
		return prompt(m.text())
	} else if m.Role == "user" || m.Summary {
		return nil // the engine compacts the conversation, and goes on
	}
	var results []event
	for _, p := range m.parts {
		if p.Type != "tool" {
			continue
		}
		events = append(events, event{kind: called, id: p.CallID, tool: p.Tool, input: p.State.Input})
		if strings.Contains(p.State.Error, "user rejected") || strings.Contains(p.State.Error, "user dismissed") {
			results = append(results, event{kind: refused, id: p.CallID})
		} else if p.State.Status == "completed" || p.State.Status == "error" {
			results = append(results, event{kind: returned, id: p.CallID})
		}
	}
	switch {
	case m.Error != nil && m.Error.Name == "MessageAbortedError":
		return []event{{kind: ended, ending: Interrupted}}
	case m.Error != nil:
		return []event{{kind: ended, ending: Failed, text: cmp.Or(m.Error.Data.Message, m.Error.Name)}}
	case events == nil && m.Time.Completed != 0 && m.Finish != "" && m.Finish != "tool-calls" && m.Finish != "unknown":
		return []event{{kind: said, text: m.text()}, {kind: ended}}
	}
	return append(events, results...)
}
