package conversation

import (
	"cmp"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// qwen reads Qwen Code's status file, and its chat in projects/DIRECTORY/chats/ID.jsonl.
// No row marks the end of a turn, and an answer that was cut short is stored like a whole one.
type qwen struct{}

func (qwen) Home(getenv func(string) string) string {
	return cmp.Or(getenv("QWEN_RUNTIME_DIR"), getenv("QWEN_HOME"), getenv("HOME")+"/.qwen")
}

func (q qwen) Present(files host.Files, l Launch) (p Presence) {
	if s, ok := readStatus(files, l); ok {
		p = Presence{Vouched: true, Up: true, Pid: s.Pid}
		l.ID = s.SessionID
		l.Dir = cmp.Or(s.Cwd, l.Dir)
	}
	if l.ID != "" {
		p.Ref = Ref{ID: l.ID, Path: q.chats(l) + "/" + l.ID + ".jsonl"}
	}
	return p
}

func (q qwen) Candidates(files host.Files, l Launch) []Ref { return filesIn(files, q.chats(l)) }

func (qwen) chats(l Launch) string { return l.Home + "/projects/" + dashed(l.Dir) + "/chats" }

func (qwen) open(files host.Files, ref Ref) log {
	return &lineLog{files: files, path: ref.Path, parse: parseQwen}
}

type qwenRow struct {
	Type           string
	Subtype        string
	Provenance     string
	IsSidechain    bool
	Message        struct{ Parts parts }
	ToolCallResult struct {
		CallID          string
		Status          string
		ExecutionStatus string
	}
	SystemPayload struct {
		UIEvent struct {
			Name     string `json:"event.name"`
			Subagent string `json:"subagent_name"`
			Error    string `json:"error_message"`
		}
	}
}

func parseQwen(data []byte) (events []event, err error) {
	var row qwenRow
	if err := decode(data, &row); err != nil || row.IsSidechain {
		return nil, err
	}
	text := row.Message.Parts.text()
	switch result := row.ToolCallResult; {
	case row.Type == "user" && row.Subtype == "mid_turn_user_message":
		return []event{{kind: prompted, text: text}}, nil
	case row.Type == "user" && (row.Provenance == "" || row.Provenance == "real_user"):
		return prompt(text), nil
	case row.Type == "assistant":
		if text != "" {
			events = []event{{kind: said, text: text}}
		}
		for _, part := range row.Message.Parts {
			if call := part.FunctionCall; call != nil {
				events = append(events, event{kind: called, id: call.ID, tool: call.Name, input: call.Args})
			}
		}
		return events, nil
	case row.Type == "tool_result" && result.Status != "cancelled":
		return []event{{kind: returned, id: result.CallID}}, nil
	case row.Type == "tool_result" && result.ExecutionStatus == "not_started":
		return []event{{kind: refused, id: result.CallID}}, nil
	case row.Type == "tool_result":
		return []event{{kind: stopped, ending: Interrupted}}, nil
	}
	// The engine's own helpers log their errors here too.
	if e := row.SystemPayload.UIEvent; e.Name == "qwen-code.api_error" && e.Subagent == "" {
		return []event{{kind: stopped, ending: Failed, text: e.Error}}, nil
	}
	return nil, nil
}
