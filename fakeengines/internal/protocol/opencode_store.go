package protocol

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/fakeengines/internal/database"
)

// OpenCode keeps all its conversations in one SQLite database. The fake keeps each as the JSON of its export,
// which no other launch writes, and makes the database anew from all of those after each change.

func (o *opencode) exports() string             { return o.Value("home") + "/exports" }
func (o *opencode) exportFile(id string) string { return o.exports() + "/" + id + ".json" }

func (o *opencode) load(id string) (export opencodeExport, found bool) {
	err := json.Unmarshal(o.read(o.exportFile(id)), &export)
	return export, err == nil
}

func (o *opencode) save() {
	o.export.Info.Time.Updated = o.millis()
	o.replace(o.exportFile(o.session()), encode(o.export))
	o.updateDatabase()
}

func (o *opencode) forget(id string) {
	o.Write(driver.Write{Path: o.exportFile(id), Mode: driver.Remove})
	o.updateDatabase()
}

func (o *opencode) updateDatabase() {
	o.Write(driver.Write{
		Path:    o.Value("home") + "/opencode.db",
		Mode:    driver.Revise,
		Revised: func(old []byte) []byte { return database.Rewrite(old, o.tables()) },
	})
}

// An opencodeRow is a message's info or one of its parts: its JSON, and the fields that also have columns.
type opencodeRow struct {
	data   string
	fields struct {
		ID        string
		SessionID string
		Time      struct {
			Created   int64
			Completed int64
		}
	}
}

func (r *opencodeRow) UnmarshalJSON(data []byte) error {
	r.data = string(data)
	return json.Unmarshal(data, &r.fields)
}

// An opencodeRows is a message.
type opencodeRows struct {
	Info  opencodeRow
	Parts []opencodeRow
}

func (o *opencode) tables() []database.Table {
	table := func(name, columns string) database.Table {
		const times = "time_created integer, time_updated integer, "
		return database.Table{Name: name, Columns: strings.Split("id text, "+times+columns, ", ")}
	}
	sessions := table("session", "project_id text, directory text, title text, version text")
	messages := table("message", "session_id text, data text")
	parts := table("part", "session_id text, message_id text, data text")

	var all []opencodeRows
	for _, id := range o.stems(o.exports(), ".json") {
		var export struct {
			Info     opencodeSession
			Messages []opencodeRows
		}
		if json.Unmarshal(o.read(o.exportFile(id)), &export) != nil {
			continue // the scenario has spoilt it
		}
		s := export.Info
		sessions.Rows = append(sessions.Rows,
			[]any{s.ID, s.Time.Created, s.Time.Updated, s.ProjectID, s.Directory, s.Title, s.Version})
		all = append(all, export.Messages...)
	}
	slices.SortStableFunc(all, func(a, b opencodeRows) int {
		return cmp.Compare(a.Info.fields.Time.Created, b.Info.fields.Time.Created)
	})
	for _, message := range all {
		m := message.Info.fields
		updated := max(m.Time.Created, m.Time.Completed)
		messages.Rows = append(messages.Rows, []any{m.ID, m.Time.Created, updated, m.SessionID, message.Info.data})
		for _, p := range message.Parts {
			parts.Rows = append(parts.Rows, []any{p.fields.ID, m.Time.Created, updated, m.SessionID, m.ID, p.data})
		}
	}
	return []database.Table{sessions, messages, parts}
}
