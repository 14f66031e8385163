package conversation

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// copilot reads Copilot CLI's events in session-state/ID/events.jsonl. Its turn_end row follows each
// request to the model, also one that failed, so no row marks the end of a turn.
type copilot struct{}

func (copilot) Home(getenv func(string) string) string {
	return cmp.Or(getenv("COPILOT_HOME"), getenv("HOME")+"/.copilot")
}

// Present knows only the conversation that the launch was given. A process keeps its hold on those that it has left.
func (c copilot) Present(_ host.Files, l Launch) Presence {
	if l.ID == "" {
		return Presence{}
	}
	return Presence{Ref: c.refOf(l, l.ID)}
}

// Candidates has the conversations that some process is using.
func (c copilot) Candidates(files host.Files, l Launch) (refs []Ref) {
	isHold := func(name string) bool { return strings.HasPrefix(name, "inuse.") }
	for _, id := range files.ListDir(l.Home + "/session-state") {
		if slices.ContainsFunc(files.ListDir(l.Home+"/session-state/"+id), isHold) {
			refs = append(refs, c.refOf(l, id))
		}
	}
	return refs
}

func (copilot) refOf(l Launch, id string) Ref {
	return Ref{ID: id, Path: l.Home + "/session-state/" + id + "/events.jsonl"}
}

func (copilot) open(files host.Files, ref Ref) log {
	return &lineLog{files: files, path: ref.Path, parse: parseCopilot}
}

type copilotRow struct {
	Type    string
	AgentID string // a subagent's
	Data    struct {
		Content          string
		Message          string
		ToolCallID       string
		ParentToolCallID string
		ToolRequests     []struct {
			ToolCallID string
			Name       string
			Arguments  json.RawMessage
		}
		Result struct{ Kind string }
	}
}

func parseCopilot(data []byte) (events []event, err error) {
	var row copilotRow
	if err := decode(data, &row); err != nil || row.AgentID != "" || row.Data.ParentToolCallID != "" {
		return nil, err
	}
	switch d := row.Data; row.Type {
	case "user.message":
		return prompt(d.Content), nil
	case "assistant.message":
		events = []event{{kind: said, text: d.Content}}
		for _, call := range d.ToolRequests {
			events = append(events, event{kind: called, id: call.ToolCallID, tool: call.Name, input: call.Arguments})
		}
	case "permission.completed":
		if strings.HasPrefix(d.Result.Kind, "denied") {
			events = []event{{kind: refused, id: d.ToolCallID}}
		}
	case "tool.execution_complete":
		events = []event{{kind: returned, id: d.ToolCallID}}
	case "abort":
		events = []event{{kind: ended, ending: Interrupted}}
	case "session.error":
		events = []event{{kind: stopped, ending: Failed, text: d.Message}}
	}
	return events, nil
}
