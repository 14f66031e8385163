package conversation

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/seam/host"
)

// kimi reads Kimi Code's log in sessions/wd_NAME_HASH/ID/agents/main/wire.jsonl.
type kimi struct{}

func (kimi) Home(getenv func(string) string) string {
	return cmp.Or(getenv("KIMI_CODE_HOME"), getenv("HOME")+"/.kimi-code")
}

func (kimi) Present(host.Files, Launch) Presence { return Presence{} }

func (kimi) Candidates(files host.Files, l Launch) (refs []Ref) {
	hash := sha256.Sum256([]byte(l.Dir))
	for _, workspace := range files.ListDir(l.Home + "/sessions") {
		if !strings.HasSuffix(workspace, fmt.Sprintf("_%x", hash[:6])) {
			continue
		}
		dir := l.Home + "/sessions/" + workspace
		for _, id := range files.ListDir(dir) {
			refs = append(refs, Ref{ID: id, Path: dir + "/" + id + "/agents/main/wire.jsonl"})
		}
	}
	return refs
}

func (kimi) open(files host.Files, ref Ref) log {
	return &lineLog{files: files, path: ref.Path, parse: parseKimi}
}

type kimiRow struct {
	Type   string
	Input  parts
	Reason string
	Error  struct{ Message string }
	// A call that needs approval has its own row only once that is settled.
	ToolCallID string
	Request    struct {
		ToolName string
		Display  json.RawMessage
	}
	Event struct {
		Type       string
		StepUUID   string
		Part       part
		ToolCallID string
		Name       string
		Args       json.RawMessage
		Result     struct{ Output string }
	}
}

var kimiEndings = map[string]Ending{"completed": Completed, "cancelled": Interrupted, "blocked": Rejected}

func parseKimi(data []byte) ([]event, error) {
	var row kimiRow
	if err := decode(data, &row); err != nil {
		return nil, err
	}
	switch e := row.Event; {
	case row.Type == "turn.prompt":
		return prompt(row.Input.text()), nil
	case row.Type == "turn.steer":
		return []event{{kind: prompted, text: row.Input.text()}}, nil
	case row.Type == "turn.ended":
		return []event{{kind: ended, ending: cmp.Or(kimiEndings[row.Reason], Failed), text: row.Error.Message}}, nil
	case row.Type == "interaction.request" && row.Request.ToolName != "":
		return []event{{kind: called, id: row.ToolCallID, tool: row.Request.ToolName, input: row.Request.Display}}, nil
	case e.Type == "content.part" && e.Part.Type == "text":
		return []event{{kind: said, id: e.StepUUID, text: e.Part.Text, interim: true}}, nil
	case e.Type == "tool.call":
		return []event{{kind: called, id: e.ToolCallID, tool: e.Name, input: e.Args}}, nil
	case e.Type == "tool.result" && strings.Contains(e.Result.Output, "user rejected the approval"):
		return []event{{kind: refused, id: e.ToolCallID}}, nil
	case e.Type == "tool.result":
		return []event{{kind: returned, id: e.ToolCallID}}, nil
	}
	return nil, nil
}
