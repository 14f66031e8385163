package conversation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// pi reads pi's session in sessions/--DIRECTORY--/TIME_ID.jsonl. No row marks the end of a turn.
type pi struct{}

func (pi) Home(getenv func(string) string) string {
	return cmp.Or(getenv("PI_CODING_AGENT_DIR"), getenv("HOME")+"/.pi/agent")
}

// Present cannot vouch for a conversation, since nothing ties a file to a process.
func (p pi) Present(files host.Files, l Launch) Presence {
	candidates := p.Candidates(files, l)
	if at := slices.IndexFunc(candidates, func(ref Ref) bool { return ref.ID == l.ID }); at >= 0 {
		return Presence{Ref: candidates[at]}
	}
	return Presence{}
}

func (pi) Candidates(files host.Files, l Launch) []Ref {
	folder := strings.NewReplacer("/", "-", `\`, "-", ":", "-").Replace(strings.TrimPrefix(l.Dir, "/"))
	return filesIn(files, l.Home+"/sessions/--"+folder+"--")
}

func (pi) open(files host.Files, ref Ref) log {
	return &lineLog{files: files, path: ref.Path, parse: parsePi}
}

type piRow struct {
	Message struct {
		Role         string
		Content      parts
		StopReason   string
		ErrorMessage string
		ToolCallID   string
	}
}

func parsePi(data []byte) (events []event, err error) {
	var row piRow
	if err := decode(data, &row); err != nil {
		return nil, err
	}
	switch m := row.Message; {
	case m.Role == "user":
		return prompt(m.Content.text()), nil
	case m.Role == "toolResult":
		return []event{{kind: returned, id: m.ToolCallID}}, nil
	case m.Role != "assistant":
		return nil, nil
	case m.StopReason == "aborted":
		return []event{{kind: ended, ending: Interrupted}}, nil
	case m.StopReason == "error": // it may try again
		return []event{{kind: stopped, ending: Failed, text: m.ErrorMessage}}, nil
	}
	events = []event{{kind: said, text: row.Message.Content.text()}}
	for _, part := range row.Message.Content {
		if part.Type == "toolCall" {
			events = append(events, event{kind: called, id: part.ID, tool: part.Name, input: part.Arguments})
		}
	}
	return events, nil
}
